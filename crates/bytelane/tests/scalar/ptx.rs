use bytelane::ptx::Video;
use bytelane_reference::ptx::eval;
use fastrand::Rng;

use crate::support::telling_word;

/// A legal opcode, and its mask and selectors, each of which may be empty for the default.
fn random_form(rng: &mut Rng) -> (String, [String; 3]) {
    let (lanes, prefix) = rng.choice([(2, 'h'), (4, 'b')]).unwrap();
    let mut one_of = |words: &'static str| rng.choice(Vec::from_iter(words.split(' '))).unwrap();
    let [d, a, b] = [(); 3].map(|()| one_of("u32 s32"));
    let opcode = match one_of("vadd vsub vavrg vabsdiff vmin vmax vset vset vset") {
        "vset" => format!(
            "vset{lanes}.{a}.{b}.{}{}",
            one_of("eq ne lt le gt ge"),
            one_of(" .add")
        ),
        name => format!("{name}{lanes}.{d}.{a}.{b}{}", one_of(" .sat .add")),
    };
    let mask = rng.u8(1..1 << lanes);
    let mask = Vec::from_iter((0..lanes).rev().filter(|lane| mask >> lane & 1 == 1));
    let [asel, bsel] = [(); 2].map(|()| (0..lanes).map(|_| rng.u8(..2 * lanes)).collect());
    let spell = |digits: Vec<u8>| {
        let digits = String::from_iter(digits.iter().map(u8::to_string));
        if rng.bool() {
            format!("{prefix}{digits}")
        } else {
            String::new()
        }
    };
    (opcode, [mask, asel, bsel].map(spell))
}

#[test]
fn random_forms_match_the_reference_and_survive_being_spelled() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..5000 {
        let (opcode, suffixes) = random_form(rng);
        let suffixes = suffixes.each_ref().map(String::as_str);
        let [mask, asel, bsel] = suffixes.map(|suffix| {
            if suffix.is_empty() {
                String::new()
            } else {
                format!(".{suffix}")
            }
        });
        let spelling = format!("{opcode} d{mask}, a{asel}, b{bsel}, c");
        let video = Video::parse(&spelling).expect(&spelling);
        assert_eq!(Video::parse(&video.to_string()), Ok(video), "{spelling}");
        let [a, b, c] = [(); 3].map(|()| telling_word(rng));
        assert_eq!(
            Some(video.eval(a, b, c)),
            eval(&opcode, suffixes, a, b, c),
            "{spelling} on {a:#x}, {b:#x}, {c:#x}"
        );
    }
}

#[test]
fn a_refusal_says_what_is_illegal() {
    let refusal = Video::parse("vset4.u32.u32.eq.sat").unwrap_err();
    assert_eq!(refusal.to_string(), "vset has no .sat");
}
