//! Every method of a register that the core's recorded API has is checked by the conformance suite.

use std::collections::BTreeSet;

#[test]
fn every_register_method_is_drawn() {
    let lines = include_str!("../../bytelane/api.txt").lines();
    let methods = lines.filter_map(|line| {
        let rest = line.strip_prefix("pub fn bytelane::Register<W, ")?;
        rest.split_once(">::")?.1.split(['(', '<']).next()
    });
    let mut missing = BTreeSet::from_iter(methods);
    assert!(missing.contains("wrapping_add"));
    for drawn in bytelane_catalog::drawn().filter(|it| it.on_registers) {
        missing.remove(drawn.name.split("__").next().unwrap());
    }
    // These compute nothing, or are operators for methods that are drawn.
    let others = "store store_whole warp to_raw in_lanes clone fmt add sub mul neg bitand bitor bitxor shl shr";
    missing.retain(|name| {
        !others
            .split(' ')
            .any(|other| other == name.trim_end_matches("_assign"))
    });
    assert_eq!(missing, BTreeSet::new());
}
