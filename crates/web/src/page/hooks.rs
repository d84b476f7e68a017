//! Ties tasks, listeners and observers to the life of a component.

use std::cell::RefCell;
use std::rc::Rc;

use futures::future::{AbortHandle, abortable};
use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, EventTarget, ResizeObserver};
use yew::prelude::*;

/// A future that runs until it ends or this is dropped.
pub struct Task(AbortHandle);

impl Task {
    pub fn spawn(future: impl Future<Output = ()> + 'static) -> Self {
        let (future, handle) = abortable(future);
        wasm_bindgen_futures::spawn_local(async move { _ = future.await });
        Self(handle)
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// State that starts afresh whenever `key` changes, with no render in between that mixes them.
#[hook]
pub fn use_store<S, T, F>(key: S, first: F) -> Store<T>
where
    S: PartialEq + 'static,
    T: 'static,
    F: FnOnce() -> T,
{
    Store {
        state: use_memo(key, |_| RefCell::new(first())),
        redraw: use_force_update(),
    }
}

/// The value of a [`use_store`], and a callback that replaces it.
#[hook]
pub fn use_state_for<S, T, F>(key: S, first: F) -> (T, Callback<T>)
where
    S: PartialEq + 'static,
    T: Clone + PartialEq + 'static,
    F: FnOnce() -> T,
{
    let store = use_store(key, first);
    (store.get(), store.editor(|state, next| *state = next))
}

/// Handlers see the latest value, so changes add up even between renders.
#[derive(Clone)]
pub struct Store<T> {
    state: Rc<RefCell<T>>,
    redraw: UseForceUpdateHandle,
}

impl<T: Clone + PartialEq + 'static> Store<T> {
    pub fn get(&self) -> T {
        self.state.borrow().clone()
    }

    pub fn set(&self, next: T) {
        if self.state.replace(next.clone()) != next {
            self.redraw.force_update();
        }
    }

    /// A callback that applies `change` with its argument.
    pub fn editor<V: 'static>(&self, change: impl Fn(&mut T, V) + 'static) -> Callback<V> {
        let store = self.clone();
        Callback::from(move |value| {
            let mut next = store.get();
            change(&mut next, value);
            store.set(next);
        })
    }
}

/// The output of `work` for `input`, once there is one. A new input cancels the old work.
#[hook]
pub fn use_answer<I, O, W>(input: I, work: W) -> Option<O>
where
    I: Clone + PartialEq + 'static,
    O: Clone + 'static,
    W: AsyncFnOnce(I) -> O + 'static,
{
    let answered = use_state(|| None);
    use_work(input.clone(), work, answered.setter());
    let (asked, output) = answered.as_ref()?;
    (*asked == input).then(|| output.clone())
}

/// The last input that `work` has finished, with its output.
///
/// Work that has begun is never cancelled, and inputs that come and go meanwhile are skipped, so a
/// stream of changes cannot pile up in a worker.
#[hook]
pub fn use_latest_answer<I, O, W>(input: I, work: W) -> Option<(I, O)>
where
    I: Clone + PartialEq + 'static,
    O: Clone + 'static,
    W: AsyncFnOnce(I) -> O + 'static,
{
    let answered = use_state(|| None::<(I, O)>);
    let asked = use_mut_ref(|| input.clone());
    if (answered.as_ref()).is_some_and(|(done, _)| *done == *asked.borrow()) {
        asked.replace(input);
    }
    let asked = asked.borrow().clone();
    use_work(asked, work, answered.setter());
    (*answered).clone()
}

#[hook]
fn use_work<I, O, W>(input: I, work: W, answered: UseStateSetter<Option<(I, O)>>)
where
    I: Clone + PartialEq + 'static,
    O: 'static,
    W: AsyncFnOnce(I) -> O + 'static,
{
    use_effect_with(input, move |input| {
        let input = input.clone();
        let task = Task::spawn(async move {
            let output = work(input.clone()).await;
            answered.set(Some((input, output)));
        });
        || drop(task)
    });
}

/// Listens on an element, or on the window if none is given. The handler may prevent the default.
#[hook]
pub fn use_listener<E, H>(element: Option<NodeRef>, name: &'static str, handler: H)
where
    E: JsCast + 'static,
    H: Fn(&E) + 'static,
{
    let latest = use_mut_ref(Callback::<Event>::noop);
    latest.replace(Callback::from(move |event: Event| {
        handler(event.unchecked_ref());
    }));
    use_effect_with(element, move |element| {
        let target = match element {
            Some(element) => element.get().map(EventTarget::from),
            None => Some(gloo_utils::window().into()),
        };
        let forward = move |event: &Event| {
            let handler = latest.borrow().clone();
            handler.emit(event.clone());
        };
        let options = EventListenerOptions::enable_prevent_default();
        let listener =
            target.map(|target| EventListener::new_with_options(&target, name, options, forward));
        || drop(listener)
    });
}

/// The element's width in CSS pixels, which is 0 until it is laid out. Hiding does not change it.
#[hook]
pub fn use_width(element: &NodeRef) -> f64 {
    let width = use_state_eq(|| 0);
    use_effect_with((element.clone(), width.setter()), |(element, setter)| {
        let element: Element = element.cast().expect("the element is always rendered");
        let (measured, setter) = (element.clone(), setter.clone());
        let measure = Closure::<dyn Fn()>::new(move || match measured.client_width() {
            0 => {}
            width => setter.set(width),
        });
        let observer = ResizeObserver::new(measure.as_ref().unchecked_ref())
            .expect("browsers with wasm SIMD have ResizeObserver");
        observer.observe(&element);
        move || {
            observer.disconnect();
            drop(measure);
        }
    });
    f64::from(*width)
}
