//! Internal to Elmsley: the trick language, its machine and its player. Only the API of the `elmsley` crate is promised.

mod check;
pub mod checked;
pub mod compile;
pub mod holes;
pub mod lower;
pub mod machine;
pub mod play;
pub mod program;
pub mod reference;
pub mod syntax;
