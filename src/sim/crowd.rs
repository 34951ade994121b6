//! Sharing a long table out between the cores.

use std::sync::Mutex;

use bevy::{ecs::change_detection::ContiguousMut, prelude::*, tasks::ComputeTaskPool};

/// Rows in one task: enough to be worth waking a thread for.
pub const CHUNK: usize = 2048;

/// Does `work` on every chunk. Results come back in no fixed order.
pub fn spread<C: Send, R: Send + 'static>(
    chunks: impl ExactSizeIterator<Item = C> + Send,
    work: impl Fn(C) -> R + Sync,
) -> Vec<R> {
    let Some(pool) = ComputeTaskPool::try_get().filter(|_| chunks.len() > 2) else {
        return chunks.map(work).collect();
    };
    let (count, queue, done) = (chunks.len(), Mutex::new(chunks), Mutex::new(Vec::new()));
    let take_turns = || {
        while let Some(chunk) = { queue.lock().expect("a panic ends the game").next() } {
            let result = work(chunk);
            done.lock().expect("a panic ends the game").push(result);
        }
    };
    pool.scope(|scope| {
        (0..pool.thread_num().min(count - 1)).for_each(|_| scope.spawn(async { take_turns() }));
        take_turns();
        // The last chunk is microseconds from done. Going to sleep for it would take far longer.
        while done.lock().is_ok_and(|done| done.len() < count) {
            std::thread::yield_now();
        }
    });
    done.into_inner().expect("a panic ends the game")
}

/// Like `Query::par_iter_mut`, but over plain slices, and without writing a change tick for each row.
pub fn update_each<A, B>(query: &mut Query<(&mut A, &mut B)>, update: impl Fn(&mut A, &mut B) + Sync)
where
    A: Component<Mutability = bevy::ecs::component::Mutable>,
    B: Component<Mutability = bevy::ecs::component::Mutable>,
{
    for (first, second) in query.contiguous_iter_mut().expect("both are table components") {
        let (first, second) = (ContiguousMut::split(first).0, ContiguousMut::split(second).0);
        spread(first.chunks_mut(CHUNK).zip(second.chunks_mut(CHUNK)), |(first, second)| {
            first.iter_mut().zip(second).for_each(|(a, b)| update(a, b));
        });
    }
}
