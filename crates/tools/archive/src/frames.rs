//! `.debug_frame` lets a debugger find the caller of any function. It is one section for them all: a
//! common record, and then a record for each function.

use anyhow::{Context, Result};
use object::build::elf::{Builder, Relocation, SectionData, SectionId};
use object::{Endian, elf};

/// Gives each function a `.debug_frame` of its own. Returns each new section with the code that it is for.
pub fn one_for_each_function(whole: &mut Builder) -> Result<Vec<(SectionId, SectionId)>> {
    let mut sections = whole.sections.iter();
    let Some(list) =
        sections.find(|it| it.name.ends_with(b".debug_frame") && it.sh_info_section.is_some())
    else {
        return Ok(Vec::new());
    };
    let (list, all) = (list.id(), list.sh_info_section.expect("just checked"));
    let (SectionData::Data(bytes), SectionData::Relocation(relocations)) = (
        whole.sections.get(all).data.clone(),
        whole.sections.get(list).data.clone(),
    ) else {
        anyhow::bail!(".debug_frame is of an unknown type");
    };
    let endian = whole.endian;
    let end_of = |start: usize| {
        let length = bytes[start..]
            .first_chunk()
            .context(".debug_frame is cut off")?;
        anyhow::Ok(start + 4 + endian.read_u32(*length) as usize)
    };

    let common = end_of(0)?;
    let (mut start, mut made) = (common, Vec::new());
    while start < bytes.len() {
        let record = start..end_of(start)?;
        start = record.end;
        let frame = whole.sections.copy(all);
        frame.data = SectionData::Data([&bytes[..common], &bytes[record.clone()]].concat().into());
        let frame = frame.id();
        let beginning = whole.symbols.add();
        beginning.section = Some(frame);
        beginning.set_st_info(elf::STB_LOCAL, elf::STT_SECTION);
        let beginning = beginning.id();

        // The first points to the common record, and the second to the function.
        let own = relocations
            .iter()
            .filter(|it| record.contains(&(it.r_offset as usize)));
        let mut own = Vec::from_iter(own.map(|it| Relocation {
            r_offset: it.r_offset - (record.start - common) as u64,
            ..*it
        }));
        own.sort_by_key(|it| it.r_offset);
        let code = own
            .get(1)
            .and_then(|it| whole.symbols.get(it.symbol?).section);
        let code = code.context("a record of .debug_frame is for no function")?;
        own[0].symbol = Some(beginning);
        let list = whole.sections.copy(list);
        (list.data, list.sh_info_section) = (SectionData::Relocation(own), Some(frame));
        made.extend([(frame, code), (list.id(), code)]);
    }
    Ok(made)
}
