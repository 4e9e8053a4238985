//! Splits an ELF object into one for each function or table. A linker takes from an archive only the
//! members that it needs, so firmware then holds only what it calls, with or without `--gc-sections`.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result};
use object::build::Id;
use object::build::elf::{Builder, Section, SectionData, SectionId, Symbol, SymbolId};
use object::elf;

use crate::{PRIVATE_PREFIX, frames};

/// For the index of each section that is kept, that of its piece.
type Places = HashMap<usize, usize>;

/// The sections of one new object, and the symbols that they define.
#[derive(Default)]
struct Piece {
    sections: Vec<SectionId>,
    symbols: Vec<SymbolId>,
}

pub fn by_section(object: &[u8]) -> Result<Vec<Vec<u8>>> {
    let mut whole = Builder::read(object)?;
    let stand_ins = whole.symbols.iter().filter(|symbol| is_stand_in(symbol));
    let stand_ins = Vec::from_iter(stand_ins.map(Symbol::id));

    // The stand-ins stay together. Otherwise a link could take one from here and the next from libgcc,
    // whose member defines both.
    let together = stand_ins
        .iter()
        .flat_map(|&id| whole.symbols.get(id).section);
    let mut places: Places = together.map(|id| (id.index(), 0)).collect();
    let mut pieces = vec![Piece::default()];
    for section in &whole.sections {
        let owner = owner(&whole, section);
        if owner.is_alloc() {
            let place = *places.entry(owner.id().index()).or_insert_with(|| {
                pieces.push(Piece::default());
                pieces.len() - 1
            });
            places.insert(section.id().index(), place);
            pieces[place].sections.push(section.id());
        }
    }
    for (frame, code) in frames::one_for_each_function(&mut whole)? {
        let place = places[&code.index()];
        places.insert(frame.index(), place);
        pieces[place].sections.push(frame);
    }
    for symbol in &whole.symbols {
        if let Some(&place) = symbol.section.and_then(|id| places.get(&id.index())) {
            pieces[place].symbols.push(symbol.id());
        }
    }
    share_symbols(&mut whole, &places);

    pieces.retain(|piece| !piece.sections.is_empty());
    // Naming a stand-in in every member brings them in for the libraries that are linked later too.
    let wanted = stand_ins.first().copied();
    Result::from_iter(pieces.iter().map(|piece| write(&whole, piece, wanted)))
}

fn is_stand_in(symbol: &Symbol) -> bool {
    symbol.section.is_some()
        && symbol.st_bind() == elf::STB_GLOBAL
        && symbol.name.starts_with(b"__aeabi_")
}

/// The code or data that `section` describes, if it holds relocations or an unwinding table.
fn owner<'a, 'data>(whole: &'a Builder<'data>, section: &'a Section<'data>) -> &'a Section<'data> {
    let follows = section.sh_flags & u64::from(elf::SHF_LINK_ORDER) != 0;
    match (section.sh_info_section).or(section.sh_link_section.filter(|_| follows)) {
        Some(id) => owner(whole, whole.sections.get(id)),
        None => section,
    }
}

/// Gives a private, global name to each local symbol that another piece uses, and to each function in
/// assembly, which link-time optimisation cannot make local.
fn share_symbols(whole: &mut Builder, places: &Places) {
    let mut shared = HashSet::new();
    for section in &whole.sections {
        if let (SectionData::Relocation(list), Some(place)) =
            (&section.data, places.get(&section.id().index()))
        {
            let home = |id: SymbolId| places.get(&whole.symbols.get(id).section?.index());
            let used = list.iter().flat_map(|relocation| relocation.symbol);
            let foreign = used.filter(|&id| home(id).is_some_and(|home| home != place));
            shared.extend(foreign.map(|id| id.index()));
        }
    }
    for symbol in &mut whole.symbols {
        let index = symbol.id().index();
        let is_global = symbol.st_bind() != elf::STB_LOCAL;
        let is_public =
            symbol.name.starts_with(b"bytelane_") || symbol.name.starts_with(b"__aeabi_");
        let is_needed = is_global || shared.contains(&index);
        if symbol.section.is_some() && is_needed && !(is_global && is_public) {
            let kind = match symbol.st_type() {
                elf::STT_SECTION => elf::STT_NOTYPE,
                kind => kind,
            };
            let name = format!("{PRIVATE_PREFIX}{index}.{}", symbol.name);
            symbol.name = name.into_bytes().into();
            symbol.set_st_info(elf::STB_GLOBAL, kind);
            symbol.st_other = elf::STV_HIDDEN;
        }
    }
}

/// An object of `piece`, in which the symbols of the other pieces, and `wanted`, are undefined.
fn write(whole: &Builder, piece: &Piece, wanted: Option<SymbolId>) -> Result<Vec<u8>> {
    let mut part = Builder::new(whole.endian, whole.is_64);
    part.header.e_type = whole.header.e_type;
    part.header.e_machine = whole.header.e_machine;
    part.header.e_flags = whole.header.e_flags;

    let names = part.sections.add();
    (names.name, names.sh_type, names.data) = (
        ".shstrtab".into(),
        elf::SHT_STRTAB,
        SectionData::SectionString,
    );

    // Every object has its tables, and says which processor and ABI it is for. The note that asks for a
    // stack that cannot be executed is left out: bare-metal C objects have none, and GNU ld warns of a mixture.
    let is_common = |section: &&Section| {
        matches!(section.data, SectionData::Symbol | SectionData::String)
            || section.name.ends_with(b".attributes")
    };
    let common = whole.sections.iter().filter(is_common).map(Section::id);
    let sections: Vec<SectionId> = piece.sections.iter().copied().chain(common).collect();
    let new_sections: HashMap<usize, SectionId> = (sections.iter())
        .map(|&id| (id.index(), part.sections.add().id()))
        .collect();
    let new_section = |id: Option<SectionId>| new_sections.get(&id?.index()).copied();

    let mut new_symbols = HashMap::new();
    let mut new_symbol = |id: SymbolId| {
        *new_symbols.entry(id.index()).or_insert_with(|| {
            let (from, to) = (whole.symbols.get(id), part.symbols.add());
            (to.name, to.st_info, to.st_other) = (from.name.clone(), from.st_info, from.st_other);
            to.section = new_section(from.section);
            if to.section.is_some() {
                (to.st_value, to.st_size) = (from.st_value, from.st_size);
            }
            to.id()
        })
    };
    for &id in piece.symbols.iter().chain(&wanted) {
        new_symbol(id);
    }
    for id in sections {
        let (from, to) = (
            whole.sections.get(id),
            part.sections.get_mut(new_sections[&id.index()]),
        );
        (to.name, to.sh_type, to.data) = (from.name.clone(), from.sh_type, from.data.clone());
        // Merging would move what other pieces find by its distance from the section's start.
        to.sh_flags = from.sh_flags & !u64::from(elf::SHF_MERGE | elf::SHF_STRINGS);
        (to.sh_addralign, to.sh_entsize) = (from.sh_addralign, from.sh_entsize);
        to.sh_link_section = new_section(from.sh_link_section);
        to.sh_info_section = new_section(from.sh_info_section);
        if let SectionData::Relocation(list) = &mut to.data {
            for relocation in list {
                relocation.symbol = relocation.symbol.map(&mut new_symbol);
            }
        }
    }
    let mut bytes = Vec::new();
    part.write(&mut bytes).context("cannot split the object")?;
    Ok(bytes)
}
