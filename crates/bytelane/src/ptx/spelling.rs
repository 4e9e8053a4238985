//! Reads and writes the PTX spelling of a video instruction.

use core::{fmt, str::FromStr};

use super::{Compare, Finish, Illegal, Kind, Lanes, Op, Type, Video};

// Each list of names is in the order of its enum, which `Display` relies on.
const OP_NAMES: [&str; 6] = ["vadd", "vsub", "vavrg", "vabsdiff", "vmin", "vmax"];
const OPS: [Op; 6] = [Op::Add, Op::Sub, Op::Avrg, Op::AbsDiff, Op::Min, Op::Max];
const COMPARE_NAMES: [&str; 6] = [".eq", ".ne", ".lt", ".le", ".gt", ".ge"];
const COMPARES: [Compare; 6] = [
    Compare::Eq,
    Compare::Ne,
    Compare::Lt,
    Compare::Le,
    Compare::Gt,
    Compare::Ge,
];
const TYPE_NAMES: [&str; 2] = [".u32", ".s32"];
const TYPES: [Type; 2] = [Type::U32, Type::S32];

/// `?`, which a `const fn` may not use.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(illegal) => return Err(illegal),
        }
    };
}

impl Lanes {
    /// What a mask or a selector starts with.
    const fn prefix(self) -> &'static str {
        match self {
            Self::Two => ".h",
            Self::Four => ".b",
        }
    }
}

/// The text that is still to be read.
struct Parser<'a>(&'a [u8]);

impl Parser<'_> {
    /// Takes `word` if it comes next.
    const fn take(&mut self, word: &str) -> bool {
        let (mut word, mut rest) = (word.as_bytes(), self.0);
        while let [wanted, more @ ..] = word {
            match rest {
                [found, after @ ..] if *found == *wanted => (word, rest) = (more, after),
                _ => return false,
            }
        }
        self.0 = rest;
        true
    }

    /// Takes one of `names`, and gives the value that stands for it.
    const fn one_of<T: Copy, const N: usize>(
        &mut self,
        names: [&str; N],
        values: [T; N],
        otherwise: Illegal,
    ) -> Result<T, Illegal> {
        let mut index = 0;
        while index < N {
            if self.take(names[index]) {
                return Ok(values[index]);
            }
            index += 1;
        }
        Err(otherwise)
    }

    const fn lanes(&mut self) -> Result<Lanes, Illegal> {
        self.one_of(["2", "4"], [Lanes::Two, Lanes::Four], Illegal::Name)
    }

    const fn operand_type(&mut self) -> Result<Type, Illegal> {
        self.one_of(TYPE_NAMES, TYPES, Illegal::Type)
    }

    const fn operand_types(&mut self) -> Result<[Type; 2], Illegal> {
        Ok([attempt!(self.operand_type()), attempt!(self.operand_type())])
    }

    /// Everything before the operands.
    const fn opcode(&mut self) -> Result<Video, Illegal> {
        let mut video = if self.take("vset") {
            let lanes = attempt!(self.lanes());
            let types = attempt!(self.operand_types());
            let compare = attempt!(self.one_of(COMPARE_NAMES, COMPARES, Illegal::Compare));
            Video::plain(Kind::Set(compare), lanes, types)
        } else {
            let op = attempt!(self.one_of(OP_NAMES, OPS, Illegal::Name));
            let lanes = attempt!(self.lanes());
            // NVIDIA's compiler sometimes writes `.sat` here, before the types.
            let saturates = self.take(".sat");
            let kind = Kind::Arithmetic(op, attempt!(self.operand_type()));
            let mut video = Video::plain(kind, lanes, attempt!(self.operand_types()));
            if saturates {
                video.finish = Finish::Saturate;
            }
            video
        };
        loop {
            video = if !matches!(video.finish, Finish::Saturate) && self.take(".sat") {
                attempt!(video.saturate())
            } else if !matches!(video.finish, Finish::Accumulate) && self.take(".add") {
                attempt!(video.accumulate())
            } else if matches!(self.0, [] | [b' ' | b'\t', ..]) {
                return Ok(video);
            } else {
                return Err(Illegal::Modifier);
            };
        }
    }

    /// Takes a register's name or a number, and the spaces before it.
    const fn register(&mut self) -> Result<(), Illegal> {
        self.0 = self.0.trim_ascii_start();
        let before = self.0.len();
        while let [
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'%' | b'$',
            rest @ ..,
        ] = self.0
        {
            self.0 = rest;
        }
        if self.0.len() == before {
            return Err(Illegal::Operands);
        }
        Ok(())
    }

    /// Takes the comma after an operand. Anything else that touches the operand is `trailing`.
    const fn comma(&mut self, trailing: Illegal) -> Result<(), Illegal> {
        if !matches!(self.0, [] | [b' ' | b'\t' | b',', ..]) {
            return Err(trailing);
        }
        self.0 = self.0.trim_ascii_start();
        if self.take(",") {
            Ok(())
        } else {
            Err(Illegal::Operands)
        }
    }

    /// Takes a digit that is less than `limit`.
    const fn digit(&mut self, limit: u32) -> Option<u32> {
        match self.0 {
            [digit @ b'0'..=b'9', rest @ ..] if ((*digit - b'0') as u32) < limit => {
                self.0 = rest;
                Some((*digit - b'0') as u32)
            }
            _ => None,
        }
    }

    /// Takes `d{.mask},` and gives the mask.
    const fn destination(&mut self, lanes: Lanes) -> Result<u8, Illegal> {
        attempt!(self.register());
        let mut mask = lanes.full_mask();
        if self.take(lanes.prefix()) {
            mask = 0;
            let mut previous = lanes.count();
            while let Some(lane) = self.digit(previous) {
                mask |= 1 << lane;
                previous = lane;
            }
        }
        attempt!(self.comma(Illegal::Mask));
        Ok(mask)
    }

    /// Takes `a{.asel},` and gives the selector.
    const fn source(&mut self, lanes: Lanes, mut selector: u16) -> Result<u16, Illegal> {
        attempt!(self.register());
        if self.take(lanes.prefix()) {
            selector = 0;
            let mut digits = 0;
            while digits < lanes.count() {
                let Some(digit) = self.digit(10) else {
                    return Err(Illegal::Selector);
                };
                selector = selector << 4 | digit as u16;
                digits += 1;
            }
        }
        attempt!(self.comma(Illegal::Selector));
        Ok(selector)
    }
}

impl Video {
    /// Reads an instruction as PTX spells it.
    ///
    /// The operands may be left out, or given with any names and a final semicolon.
    ///
    /// ```
    /// use bytelane::ptx::{Illegal, Video};
    ///
    /// const SAD: Video = match Video::parse("vabsdiff4.u32.u32.u32.add") {
    ///     Ok(video) => video,
    ///     Err(_) => panic!(),
    /// };
    /// assert_eq!(SAD.eval(0x0000_0A01, 0x0000_0304, 100), 110);
    ///
    /// let masked = Video::parse("vset2.s32.u32.lt %r1.h1, %r2, %r3.h00, %r4;")?;
    /// assert_eq!(masked.to_string(), "vset2.s32.u32.lt d.h1, a, b.h00, c");
    /// assert_eq!(Video::parse("vset4.u32.u32.eq.sat"), Err(Illegal::SaturatedSet));
    /// # Ok::<(), Illegal>(())
    /// ```
    pub const fn parse(text: &str) -> Result<Self, Illegal> {
        let mut parser = Parser(text.as_bytes().trim_ascii());
        let video = attempt!(parser.opcode());
        if parser.0.is_empty() {
            return Ok(video);
        }
        let mask = attempt!(parser.destination(video.lanes));
        let asel = attempt!(parser.source(video.lanes, video.selectors[0]));
        let bsel = attempt!(parser.source(video.lanes, video.selectors[1]));
        attempt!(parser.register());
        if !matches!(parser.0.trim_ascii(), [] | [b';']) {
            return Err(Illegal::Operands);
        }
        attempt!(video.with_mask(mask)).with_selectors(asel, bsel)
    }
}

impl FromStr for Video {
    type Err = Illegal;

    fn from_str(text: &str) -> Result<Self, Illegal> {
        Self::parse(text)
    }
}

impl fmt::Display for Video {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.lanes.count();
        let [atype, btype] = self.types.map(|sign| TYPE_NAMES[sign as usize]);
        match self.kind {
            Kind::Arithmetic(op, dtype) => {
                let (name, dtype) = (OP_NAMES[op as usize], TYPE_NAMES[dtype as usize]);
                write!(f, "{name}{count}{dtype}{atype}{btype}")?;
            }
            Kind::Set(compare) => {
                let compare = COMPARE_NAMES[compare as usize];
                write!(f, "vset{count}{atype}{btype}{compare}")?;
            }
        }
        f.write_str(match self.finish {
            Finish::Truncate => " d",
            Finish::Saturate => ".sat d",
            Finish::Accumulate => ".add d",
        })?;
        let prefix = self.lanes.prefix();
        if self.mask != self.lanes.full_mask() {
            f.write_str(prefix)?;
            for lane in (0..count).rev().filter(|lane| self.mask >> lane & 1 != 0) {
                write!(f, "{lane}")?;
            }
        }
        for (operand, name) in [", a", ", b"].into_iter().enumerate() {
            f.write_str(name)?;
            let selector = self.selectors[operand];
            if selector != self.lanes.default_selectors()[operand] {
                write!(f, "{prefix}{selector:0width$x}", width = count as usize)?;
            }
        }
        f.write_str(", c")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_illegal_form_is_refused_with_its_cause() {
        for (text, cause) in [
            ("", Illegal::Name),
            ("vadd.u32.u32.u32", Illegal::Name),
            ("vmul4.u32.u32.u32", Illegal::Name),
            ("vadd4", Illegal::Type),
            ("vadd4.u32.u32", Illegal::Type),
            ("vadd4.u8.u8.u8", Illegal::Type),
            ("vset4.u32.u32", Illegal::Compare),
            ("vset4.u32.u32.u32.eq", Illegal::Compare),
            ("vadd4.u32.u32.u32.eq", Illegal::Modifier),
            ("vadd4.u32.u32.u32.sat.sat", Illegal::Modifier),
            ("vadd4.u32.u32.u32.saturate", Illegal::Modifier),
            ("vadd4.u32.u32.u32.sat.add", Illegal::SaturateAndAdd),
            ("vadd4.u32.u32.u32.add.sat", Illegal::SaturateAndAdd),
            ("vset2.u32.u32.eq.sat", Illegal::SaturatedSet),
            ("vadd4.u32.u32.u32 d.b, a, b, c", Illegal::Mask),
            ("vadd4.u32.u32.u32 d.b01, a, b, c", Illegal::Mask),
            ("vadd4.u32.u32.u32 d.b11, a, b, c", Illegal::Mask),
            ("vadd4.u32.u32.u32 d.b4, a, b, c", Illegal::Mask),
            ("vadd4.u32.u32.u32 d.h1, a, b, c", Illegal::Mask),
            ("vadd2.u32.u32.u32 d.h2, a, b, c", Illegal::Mask),
            ("vadd4.u32.u32.u32 d, a.b321, b, c", Illegal::Selector),
            ("vadd4.u32.u32.u32 d, a.b32100, b, c", Illegal::Selector),
            ("vadd4.u32.u32.u32 d, a, b.b8000, c", Illegal::Selector),
            ("vadd2.u32.u32.u32 d, a.h40, b, c", Illegal::Selector),
            ("vadd2.u32.u32.u32 d, a.b3210, b, c", Illegal::Selector),
            ("vadd2.u32.u32.u32 d, a, b", Illegal::Operands),
            ("vadd2.u32.u32.u32 d, a, b, c.h10", Illegal::Operands),
            ("vadd2.u32.u32.u32 d, a, b, c, e", Illegal::Operands),
        ] {
            assert_eq!(Video::parse(text), Err(cause), "{text}");
        }
    }

    #[test]
    fn sat_may_come_before_the_types() {
        let usual = Video::parse("vadd4.s32.s32.s32.sat").unwrap();
        assert_eq!(
            Video::parse("vadd4.sat.s32.s32.s32 %r6,%r7,%r8,%r9;"),
            Ok(usual)
        );
    }

    #[test]
    fn the_builders_refuse_lanes_that_do_not_exist() {
        let two = Video::set(Compare::Eq, Lanes::Two, Type::U32, Type::U32);
        assert_eq!(two.with_mask(0), Err(Illegal::Mask));
        assert_eq!(two.with_mask(0b100), Err(Illegal::Mask));
        assert_eq!(two.with_selectors(0x110, 0), Err(Illegal::Selector));
        assert_eq!(two.with_selectors(0, 0x04), Err(Illegal::Selector));
        assert_eq!(two.with_selectors(0x04, 0x04), Err(Illegal::Selector));
    }
}
