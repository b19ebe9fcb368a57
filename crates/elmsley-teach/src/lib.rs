//! Internal to Elmsley: performing, explaining and the labs. Only the API of the `elmsley` crate is promised.

pub mod explain;
pub mod lab;
pub mod perform;
pub mod session;
pub mod view;
