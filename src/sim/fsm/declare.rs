//! The one place where a machine's states and edges are written down.

/// What a condition may answer: yes or no, or the next state with its data filled in.
pub trait Verdict<To> {
    fn next_state(self) -> Option<To>;
}

impl<To: Default> Verdict<To> for bool {
    #[inline(always)]
    fn next_state(self) -> Option<To> {
        self.then(To::default)
    }
}

impl<To> Verdict<To> for Option<To> {
    #[inline(always)]
    fn next_state(self) -> Option<To> {
        self
    }
}

/// Declares a state machine. See the [module's example](crate::sim::fsm).
///
/// The first state is the default, and a state's edges are tried from the top. Inside a state:
///
/// | Line | The function |
/// |---|---|
/// | `enter: f;` | `fn(&mut State, &mut Body, &mut Senses)` |
/// | `exit: f;` | `fn(&State, &mut Body, &mut Senses)` |
/// | `uninterruptible until f;` | `fn(&State, &Body, &Senses) -> bool` |
/// | `=> To if f, "reason";` | `fn(&State, &Body, &Senses) -> bool` or `-> Option<To>` |
#[macro_export]
macro_rules! machine {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $Machine:ident as $name:literal $(for any $Z:ident: $Bound:path)?;
        body: $Body:ty, marked: $Mark:ty, senses: $Senses:ty;
        $($State:ident {
            $(enter: $enter:path;)?
            $(exit: $exit:path;)?
            $(uninterruptible until $done:path;)?
            $(=> $To:ident if $condition:path, $reason:literal;)*
        })+
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy)]
        $visibility enum $Machine {
            $($State($State),)+
        }

        impl $crate::sim::fsm::States for $Machine {
            const DIAGRAM: &'static $crate::sim::fsm::Diagram = &$crate::sim::fsm::Diagram {
                name: $name,
                states: &[$(stringify!($State)),+],
                edges: &[$($($crate::machine!(@edge $name, $State, $To, $reason),)*)+],
            };

            fn named(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($State) => Some(Self::$State(Default::default())),)+
                    _ => None,
                }
            }

            fn name(&self) -> &'static str {
                match self {
                    $(Self::$State(_) => stringify!($State),)+
                }
            }

            fn ticks_left(&self, now: u64) -> Option<u64> {
                match self {
                    $(Self::$State(state) => $crate::sim::fsm::State::ticks_left(state, now),)+
                }
            }

            fn of(entity: bevy::prelude::EntityRef) -> Option<Self> {
                None$(.or_else(|| entity.get::<$State>().copied().map(Self::$State)))+
            }

            fn insert_into(self, entity: &mut bevy::prelude::EntityWorldMut) {
                match self {
                    $(Self::$State(state) => entity.insert(state),)+
                };
            }

            fn remove_from(self, entity: &mut bevy::prelude::EntityWorldMut) {
                match self {
                    $(Self::$State(_) => entity.remove::<$State>(),)+
                };
            }
        }

        // A state without hooks or edges leaves its arguments unused.
        #[allow(unused_variables)]
        impl$(<$Z: $Bound>)? $crate::sim::fsm::Machine<$Senses> for $Machine {
            type Body = $Body;
            type Mark = $Mark;

            fn watch_every_state(app: &mut bevy::prelude::App) {
                $($crate::sim::fsm::watch::<Self, $Senses, $State>(app, Self::$State);)+
            }

            // Inlined into each state's own system, where the `match` then disappears.
            #[inline(always)]
            fn decide(&self, body: &$Body, senses: &$Senses) -> Option<(&'static $crate::sim::fsm::Edge, Self)> {
                match self {
                    $(Self::$State(state) => {
                        $(if !$done(state, body, senses) {
                            return None;
                        })?
                        $(if let Some(next) = $crate::machine!(@test $To, $condition(state, body, senses)) {
                            return Some((&$crate::machine!(@edge $name, $State, $To, $reason), Self::$To(next)));
                        })*
                    })+
                }
                None
            }

            fn conditions(&self, body: &$Body, senses: &$Senses) -> Vec<bool> {
                match self {
                    $(Self::$State(state) => {
                        vec![$($crate::machine!(@test $To, $condition(state, body, senses)).is_some()),*]
                    })+
                }
            }

            fn is_uninterruptible(&self, body: &$Body, senses: &$Senses) -> bool {
                match self {
                    $(Self::$State(state) => false $(|| !$done(state, body, senses))?,)+
                }
            }

            fn enter(&mut self, body: &mut $Body, senses: &mut $Senses) {
                match self {
                    $(Self::$State(state) => { $($enter(state, body, senses);)? })+
                }
            }

            fn exit(&self, body: &mut $Body, senses: &mut $Senses) {
                match self {
                    $(Self::$State(state) => { $($exit(state, body, senses);)? })+
                }
            }
        }
    };
    (@edge $name:literal, $From:ident, $To:ident, $reason:literal) => {
        $crate::sim::fsm::Edge { machine: $name, from: stringify!($From), to: stringify!($To), reason: $reason }
    };
    (@test $To:ident, $verdict:expr) => {
        $crate::sim::fsm::Verdict::<$To>::next_state($verdict)
    };
}
