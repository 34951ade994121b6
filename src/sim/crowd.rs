//! Working through a crowd quickly.

use std::sync::{
    Mutex,
    atomic::{AtomicUsize, Ordering},
};

use bevy::{
    ecs::{change_detection::ContiguousMut, component::Mutable},
    prelude::*,
    tasks::ComputeTaskPool,
};

/// Does `work` on every item, on all the cores. The calling thread takes its share.
pub fn spread<T: Send>(items: &mut [T], work: impl Fn(&mut T) + Sync) {
    let Some(pool) = ComputeTaskPool::try_get().filter(|_| items.len() > 1) else {
        return items.iter_mut().for_each(work);
    };
    let helpers = pool.thread_num().min(items.len() - 1);
    let (unfinished, queue) = (AtomicUsize::new(items.len()), Mutex::new(items.iter_mut()));
    let take_turns = || {
        while let Some(item) = { queue.lock().expect("a panic ends the game").next() } {
            let _done = Finish(&unfinished);
            work(item);
        }
    };
    pool.scope(|scope| {
        (0..helpers).for_each(|_| scope.spawn(async { take_turns() }));
        take_turns();
        // The last item is microseconds from done. Going to sleep for it would take far longer.
        while unfinished.load(Ordering::Relaxed) > 0 {
            std::thread::yield_now();
        }
    });
}

/// Counts an item off even if its work panics, so that nobody waits for it for ever.
struct Finish<'a>(&'a AtomicUsize);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Like `Query::iter_mut`, but over plain slices, and without writing a change tick for each row.
#[inline]
pub fn update_each<A, B>(query: &mut Query<(&mut A, &mut B)>, update: impl Fn(&mut A, &mut B))
where
    A: Component<Mutability = Mutable>,
    B: Component<Mutability = Mutable>,
{
    for (first, second) in query.contiguous_iter_mut().expect("both are table components") {
        update_pairs(ContiguousMut::split(first).0, ContiguousMut::split(second).0, &update);
    }
}

/// As arguments, the slices are known to overlap nothing, so what `update` reads is not loaded again for each row.
#[inline(never)]
fn update_pairs<A, B>(first: &mut [A], second: &mut [B], update: &impl Fn(&mut A, &mut B)) {
    first.iter_mut().zip(second).for_each(|(a, b)| update(a, b));
}
