//! The element-wise functions of `bytelane::lanes`, from the core's own table.

#[macro_use]
#[path = "../../bytelane/src/operations.rs"]
mod table;

/// Leaves out what only the core needs. `$d` is a dollar sign, for the macro that this declares.
macro_rules! declare_list {
    ($d:tt $(
        $name:ident, $assign:ident $operands:tt -> $output:ident: $description:literal,
        example: $($operand:expr),+ => $result:expr, kernel: $kernel:ident on $lane:ident $($swapped:ident)?,
        formula: |$isa:ident| $formula:expr;
    )*) => {
        /// Each operation that writes one lane per input lane, as
        /// `name(operands) -> output: "description",`.
        ///
        /// The output is `Same` when it has the operands' type, and `Unsigned` when it has the
        /// unsigned type of that width.
        #[macro_export]
        macro_rules! lane_operations {
            ($d callback:ident) => {
                $d callback! { $($name $operands -> $output: $description,)* }
            };
        }
    };
}
operation_table!(declare_list $);
