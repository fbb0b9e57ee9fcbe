//! Leptos compiles an effect's machinery again for every closure. Here they all share one copy.

use leptos::prelude::Effect;

/// Runs `run` soon, and again whenever a signal that it read has changed.
pub fn effect(run: impl FnMut() + 'static) {
    #[inline(never)]
    fn start(run: Box<dyn FnMut()>) {
        Effect::new(run);
    }
    start(Box::new(run));
}

/// As [`effect`], for one that is given what it returned the last time.
pub fn effect_with_last<T: 'static>(mut run: impl FnMut(Option<T>) -> T + 'static) {
    let mut last = None;
    effect(move || last = Some(run(last.take())));
}
