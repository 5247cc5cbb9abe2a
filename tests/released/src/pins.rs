//! Macros that turn a description of an item into code that compiles only while it is true.
//!
//! Generic parameters go in square brackets, since a macro cannot match angle brackets in pairs.

use std::panic::{RefUnwindSafe, UnwindSafe};

/// The traits that the compiler derives from a type's fields. A new private field can remove one.
pub trait AutoTraits: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> AutoTraits for T {}

/// For each signature, defines a function with that signature which calls the real one.
///
/// So `fn Grid::get[S: Storage](this: &Grid<S>, x: u32, y: u32) -> bool;` fails if the method goes,
/// takes or returns another type, or asks more of `S`. A `const fn` must also stay `const`.
macro_rules! functions {
    () => {};
    (fn $($rest:tt)*) => { functions!(@next [] [] $($rest)*); };
    (const fn $($rest:tt)*) => { functions!(@next [const] [] $($rest)*); };
    (async fn $($rest:tt)*) => { functions!(@next [async] [.await] $($rest)*); };
    (
        @next [$($qualifier:tt)?] [$($suffix:tt)*]
        $($path:ident)::+ $([$($generics:tt)*])? ($($argument:ident: $type:ty),* $(,)?)
        $(-> $output:ty)?;
        $($rest:tt)*
    ) => {
        const _: () = {
            $($qualifier)? fn call<$($($generics)*)?>($($argument: $type),*) $(-> $output)? {
                $($path)::+($($argument),*) $($suffix)*
            }
        };
        functions!($($rest)*);
    };
}

/// Each type implements the traits after it, as in `Grid<S>: Clone where [S: Clone];`.
macro_rules! implements {
    ($($type:ty: $($trait:path),+ $(where [$($generics:tt)*])?);+ $(;)?) => {$(
        const _: () = {
            #[allow(clippy::implied_bounds_in_impls, reason = "each trait is listed by name")]
            fn convert<$($($generics)*)?>(value: $type) -> impl $($trait +)+ {
                value
            }
        };
    )+};
}

/// A struct has these public fields, of exactly these types.
///
/// Without a final `..`, it can also be written as a literal, so it may not gain a field.
macro_rules! fields {
    ($($name:ident)::+ $(<$($generic:tt),+>)? { $($field:ident: $type:ty,)+ .. }) => {
        const _: () = {
            fn take_apart$(<$($generic),+>)?(value: $($name)::+ $(<$($generic),+>)?) {
                let $($name)::+ { $($field,)+ .. } = value;
                // A tuple that already exists is never coerced, so the types must be equal.
                let fields = ($($field,)+);
                let _: ($($type,)+) = fields;
            }
        };
    };
    ($($name:ident)::+ $(<$($generic:tt),+>)? { $($field:ident: $type:ty),+ $(,)? }) => {
        fields!($($name)::+ $(<$($generic),+>)? { $($field: $type,)+ .. });
        const _: () = {
            fn build$(<$($generic),+>)?(
                ($($field,)+): ($($type,)+),
            ) -> $($name)::+ $(<$($generic),+>)? {
                $($name)::+ { $($field),+ }
            }
        };
    };
}

/// A `#[non_exhaustive]` enum has at least these variants, and each can be built and matched.
macro_rules! variants {
    (
        $name:ident $(<$lifetime:lifetime>)? {
            $($variant:ident $(($($item:ty),+))? $({ $($field:ident: $type:ty),+ })?,)+ ..
        }
    ) => {
        const _: () = {
            fn build_and_match$(<$lifetime>)?(value: &mut $name$(<$lifetime>)?) {$(
                *value = $name::$variant
                    $(($(crate::pins::any::<$item>()),+))?
                    $({ $($field: crate::pins::any::<$type>()),+ })?;
                let _ = matches!(value, $name::$variant { .. });
            )+}
        };
    };
}

/// Stands for a value of any type, in code that is only compiled.
pub fn any<T>() -> T {
    unreachable!("nothing in this library runs")
}
