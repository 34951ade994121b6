//! What a condition answers, and the figures that it went by.

/// What a condition may answer: yes or no, or the next state with its data filled in.
pub trait Verdict<To> {
    fn next_state(self) -> Option<To>;

    /// For an inspector. A tick never asks.
    fn explain(&self) -> String;
}

/// A verdict of yes or no.
pub trait Check: Sized {
    fn holds(&self) -> bool;
    fn figures(&self) -> String;

    #[inline(always)]
    fn and(self, other: impl Check) -> impl Check {
        Because(self.holds() && other.holds(), move || format!("{}; {}", self.figures(), other.figures()))
    }

    #[inline(always)]
    fn not(self) -> impl Check {
        Because(!self.holds(), move || self.figures())
    }
}

/// An answer, and a closure that words its figures. [`because!`](crate::because) makes one.
///
/// A tick takes the answer and drops the closure, so once both are inlined the words cost nothing.
pub struct Because<Answer, Figures>(pub Answer, pub Figures);

/// `because!(gap <= reach, "gap {gap}, reach {reach}")`. The text is formatted only if someone looks.
#[macro_export]
macro_rules! because {
    ($answer:expr, $($figures:tt)+) => {
        $crate::fsm::Because($answer, move || format!($($figures)+))
    };
}

impl Check for bool {
    #[inline(always)]
    fn holds(&self) -> bool {
        *self
    }

    fn figures(&self) -> String {
        String::new()
    }
}

impl<Figures: Fn() -> String> Check for Because<bool, Figures> {
    #[inline(always)]
    fn holds(&self) -> bool {
        self.0
    }

    fn figures(&self) -> String {
        self.1()
    }
}

impl<To: Default, C: Check> Verdict<To> for C {
    #[inline(always)]
    fn next_state(self) -> Option<To> {
        self.holds().then(To::default)
    }

    fn explain(&self) -> String {
        self.figures()
    }
}

impl<To> Verdict<To> for Option<To> {
    #[inline(always)]
    fn next_state(self) -> Option<To> {
        self
    }

    fn explain(&self) -> String {
        String::new()
    }
}

impl<To, Figures: Fn() -> String> Verdict<To> for Because<Option<To>, Figures> {
    #[inline(always)]
    fn next_state(self) -> Option<To> {
        self.0
    }

    fn explain(&self) -> String {
        self.1()
    }
}
