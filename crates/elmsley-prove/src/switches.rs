//! Switches that let a test break a shortcut, to show that the comparison with the oracle would notice.
//! Outside tests they are constant, and the compiler removes them.

/// Declares the ways in which one method can be broken. At most one is on in a thread.
macro_rules! breakages {
    ($group:ident { $($(#[$about:meta])* $name:ident,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $group {
            $($(#[$about])* $name,)*
        }

        impl $group {
            #[cfg(test)]
            pub const ALL: &[$group] = &[$($group::$name,)*];

            /// Puts this breakage, or none, in place of the one that was on.
            #[cfg(test)]
            pub fn switch(to: Option<$group>) -> Option<$group> {
                thread_local!(static ON: std::cell::Cell<Option<$group>> = const { std::cell::Cell::new(None) });
                ON.replace(to)
            }

            #[cfg(test)]
            pub fn switched_on() -> Option<$group> {
                let on = Self::switch(None);
                Self::switch(on);
                on
            }

            #[inline(always)]
            pub fn is_on(self) -> bool {
                #[cfg(test)]
                return Self::switched_on() == Some(self);
                #[cfg(not(test))]
                false
            }
        }
    };
}
