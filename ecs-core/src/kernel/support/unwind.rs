//! Staying consistent when user code panics.

/// Runs `work` on `state`, and then `repair` if `work` panicked.
#[inline(always)]
pub(crate) fn repair_on_panic<S, R>(
    state: &mut S,
    work: impl FnOnce(&mut S) -> R,
    repair: impl FnOnce(&mut S),
) -> R {
    struct Guard<'a, S, F: FnOnce(&mut S)>(&'a mut S, Option<F>);

    impl<S, F: FnOnce(&mut S)> Drop for Guard<'_, S, F> {
        #[inline(always)]
        fn drop(&mut self) {
            if let Some(repair) = self.1.take() {
                repair(self.0);
            }
        }
    }

    let guard = Guard(state, Some(repair));
    let result = work(guard.0);
    core::mem::forget(guard);
    result
}

/// Runs `work` on `state`, and then `finish`, even if `work` panicked.
#[inline(always)]
pub(crate) fn finally<S, R>(
    state: &mut S,
    work: impl FnOnce(&mut S) -> R,
    finish: impl Fn(&mut S) + Copy,
) -> R {
    let result = repair_on_panic(state, work, finish);
    finish(state);
    result
}

/// Goes on with the remaining items if `work` panics for one. As when a `Vec` is dropped, a second
/// panic aborts.
pub(crate) fn for_each_despite_panic<I: Iterator, F: FnMut(I::Item)>(items: I, work: F) {
    let drain = |(items, work): &mut (I, F)| items.for_each(work);
    repair_on_panic(&mut (items, work), drain, drain);
}
