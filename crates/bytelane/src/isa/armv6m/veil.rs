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
        "    push {{r4-r7, lr}}",
        "    mov r4, r8",
        "    mov r5, r9",
        "    mov r6, r10",
        "    mov r7, r11",
        "    push {{r4-r7}}",
        // What is added to red, blue and green goes to r8 to r10, and green's weight to lr. The five
        // bits, the other weight and the six bits go to r5 to r7.
        "    ldm r0!, {{r2-r5}}",
        "    mov r8, r2",
        "    mov r9, r3",
        "    mov r10, r4",
        "    mov lr, r5",
        "    ldm r0!, {{r5-r7}}",
        // r0 goes by r11 to r12. The stack has the line's start, its bytes, the way to the next, and
        // the number of lines.
        "    ldm r1, {{r0-r4}}",
        "    mov r11, r1",
        "    muls r1, r2",
        "    push {{r0, r1, r3, r4}}",
        "2:  add r1, r0",
        "    mov r12, r1",
        ".if {words}; ldr r2, [r0]; .else; ldrh r2, [r0]; .endif",
        // r1 remembers what was mixed, and r4 becomes the result.
        "3:  movs r1, r2",
        ".if {high_first}; rev16 r2, r2; .endif",
        "    lsrs r3, r2, #11",
        "    lsrs r4, r2, #5",
        "    ands r2, r5",
        "    muls r2, r6",
        "    add r2, r9",
        "    lsrs r2, r2, #11",
        "    ands r2, r5",
        "    ands r3, r5",
        "    muls r3, r6",
        "    add r3, r8",
        "    lsrs r3, r3, #11",
        "    ands r3, r5",
        "    lsls r3, r3, #11",
        "    orrs r2, r3",
        "    ands r4, r7",
        "    mov r3, lr",
        "    muls r4, r3",
        "    add r4, r10",
        "    lsrs r3, r4, #8",
        "    ands r3, r7",
        "    adds r4, r3",
        "    lsrs r4, r4, #8",
        "    ands r4, r7",
        "    lsls r4, r4, #5",
        "    orrs r4, r2",
        ".if {high_first}; rev16 r4, r4; .endif",
        "4:",
        ".if {words}; str r4, [r0]; .else; strh r4, [r0]; .endif",
        "    add r0, r11",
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
        "    pop {{r4-r7}}",
        "    mov r8, r4",
        "    mov r9, r5",
        "    mov r10, r6",
        "    mov r11, r7",
        "    pop {{r4-r7, pc}}",
        words = const WORDS as u8,
        high_first = const HIGH_FIRST as u8,
    )
}
