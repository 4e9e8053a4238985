//! One alpha over RGB565: the loop of `engine::paint::veil`, step for step. The compiler spills most of
//! its constants, and takes half as many instructions again.

/// Mixes the `WORDS`, or else the halves, at each of some places.
///
/// # Safety
///
/// `veil` must be an `Rgb565Veil`, and `lines` a `Lines<1>` whose places are aligned and writable.
#[unsafe(naked)]
pub unsafe extern "C" fn paint_rgb565<const WORDS: bool, const HIGH_FIRST: bool>(
    veil: *const [u32; 7],
    lines: *const [usize; 5],
) {
    core::arch::naked_asm!(
        "    push {{r4-r11, lr}}",
        // What is added to red, blue and green goes to r5 to r7. Then come green's weight, the five
        // bits, the other weight and the six bits.
        "    ldm r0, {{r5-r11}}",
        // r0 goes by lr to r12. The stack has the line's start, its bytes, the way to the next, and
        // the number of lines.
        "    ldm r1, {{r0-r4}}",
        "    mov lr, r1",
        "    muls r1, r2",
        "    push {{r0, r1, r3, r4}}",
        "2:  add r12, r0, r1",
        ".if {words}; ldr r2, [r0]; .else; ldrh r2, [r0]; .endif",
        // r1 remembers what was mixed, and r4 becomes the result.
        "3:  movs r1, r2",
        ".if {high_first}; rev16 r2, r2; .endif",
        "    and r3, r9, r2, lsr #11",
        "    and r4, r11, r2, lsr #5",
        "    and r2, r9",
        "    mla r2, r2, r10, r6",
        "    mla r3, r3, r10, r5",
        "    mla r4, r4, r8, r7",
        "    and r2, r9, r2, lsr #11",
        "    and r3, #0xF800F800",
        // `uxtab16 r4, r4, r4, ror #8` and `uxtb16 r4, r4, ror #8`. A naked function is assembled without
        // the features of `-Ctarget-cpu`, so on a Cortex-M33 their names would be refused.
        "    .inst.w 0xFA34F494",
        "    .inst.w 0xFA3FF494",
        "    orrs r2, r3",
        "    orr r4, r2, r4, lsl #5",
        ".if {high_first}; rev16 r4, r4; .endif",
        "4:",
        ".if {words}; str r4, [r0]; .else; strh r4, [r0]; .endif",
        "    add r0, lr",
        "    cmp r0, r12",
        "    beq 5f",
        ".if {words}; ldr r2, [r0]; .else; ldrh r2, [r0]; .endif",
        "    cmp r2, r1",
        "    bne 3b",
        "    b 4b",
        "5:  pop {{r0, r1, r3, r4}}",
        "    adds r0, r3",
        "    subs r4, #1",
        "    push {{r0, r1, r3, r4}}",
        "    bne 2b",
        "    add sp, #16",
        "    pop {{r4-r11, pc}}",
        words = const WORDS as u8,
        high_first = const HIGH_FIRST as u8,
    )
}
