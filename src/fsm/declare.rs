//! The one place where a machine's states and edges are written down.

/// A function that guards an edge. It takes the machine's mark only if it has a use for it.
pub trait Condition<'a, S, B, K, Z, Shape> {
    type Answer;

    fn ask(self, state: &'a S, body: &'a B, mark: &'a K, senses: &'a Z) -> Self::Answer;
}

impl<'a, S: 'a, B: 'a, K, Z: 'a, A, F: Fn(&'a S, &'a B, &'a Z) -> A> Condition<'a, S, B, K, Z, fn() -> A>
    for F
{
    type Answer = A;

    #[inline(always)]
    fn ask(self, state: &'a S, body: &'a B, _: &'a K, senses: &'a Z) -> A {
        self(state, body, senses)
    }
}

impl<'a, S: 'a, B: 'a, K: 'a, Z: 'a, A, F: Fn(&'a S, &'a B, &'a K, &'a Z) -> A>
    Condition<'a, S, B, K, Z, fn(K) -> A> for F
{
    type Answer = A;

    #[inline(always)]
    fn ask(self, state: &'a S, body: &'a B, mark: &'a K, senses: &'a Z) -> A {
        self(state, body, mark, senses)
    }
}

/// Declares a state machine. See the [module's example](crate::fsm).
///
/// The first state is the default, and a state's edges are tried from the top. Inside a state:
///
/// | Line | The function |
/// |---|---|
/// | `enter: f;` | `fn(&mut State, &mut Body, &mut Senses)` |
/// | `exit: f;` | `fn(&State, &mut Body, &mut Senses)` |
/// | `uninterruptible until f;` | `fn(&State, &Body, &Senses) -> bool` |
/// | `=> To if f, "reason";` | `fn(&State, &Body, &Senses) -> bool` or `-> Option<To>`. It may take `&Mark` after the body. |
///
/// A condition that wraps its answer in [`because!`](crate::because) also tells an inspector its figures.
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

        impl $crate::fsm::StateEnum for $Machine {
            const DIAGRAM: &'static $crate::fsm::Diagram = &$crate::fsm::Diagram {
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
                    $(Self::$State(state) => $crate::fsm::MachineState::ticks_left(state, now),)+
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
        impl$(<$Z: $Bound>)? $crate::fsm::Machine<$Senses> for $Machine {
            type Body = $Body;
            type Mark = $Mark;

            fn watch_every_state(app: &mut bevy::prelude::App, schedule: bevy::ecs::schedule::InternedScheduleLabel) {
                $($crate::fsm::watch::<Self, $Senses, $State>(app, schedule, Self::$State);)+
            }

            // Inlined into each state's own system, where the `match` then disappears.
            #[inline(always)]
            fn decide(
                &self,
                body: &$Body,
                mark: &$Mark,
                senses: &$Senses,
            ) -> Option<(&'static $crate::fsm::Edge, Self)> {
                match self {
                    $(Self::$State(state) => {
                        $(if !$crate::fsm::Check::holds(&$done(state, body, senses)) {
                            return None;
                        })?
                        $(if let Some(next) = $crate::machine!(@test $To, $condition, state, body, mark, senses) {
                            let edge = &$crate::machine!(@edge $name, $State, $To, $reason);
                            if !$crate::fsm::Senses::is_cut(senses, edge) {
                                return Some((edge, Self::$To(next)));
                            }
                        })*
                    })+
                }
                None
            }

            fn conditions(&self, body: &$Body, mark: &$Mark, senses: &$Senses) -> Vec<(bool, String)> {
                match self {
                    $(Self::$State(state) => {
                        vec![$({
                            let verdict = $crate::fsm::Condition::ask($condition, state, body, mark, senses);
                            let figures = $crate::fsm::Verdict::<$To>::explain(&verdict);
                            ($crate::fsm::Verdict::<$To>::next_state(verdict).is_some(), figures)
                        }),*]
                    })+
                }
            }

            fn is_uninterruptible(&self, body: &$Body, senses: &$Senses) -> bool {
                match self {
                    $(Self::$State(state) => false $(|| !$crate::fsm::Check::holds(&$done(state, body, senses)))?,)+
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
        $crate::fsm::Edge { machine: $name, from: stringify!($From), to: stringify!($To), reason: $reason }
    };
    (@test $To:ident, $condition:path, $($known:ident),+) => {
        $crate::fsm::Verdict::<$To>::next_state($crate::fsm::Condition::ask($condition, $($known),+))
    };
}
