//! Keeps each step of the browser's history in step with its document.

use std::cell::RefCell;

use gloo_timers::callback::Timeout;
use yew::prelude::*;

use crate::browser::Address;
use crate::editor::{Edit, Editor, EditorHandle};
use crate::hooks::use_listener;

/// Source is too long to pack on each keystroke, and Safari limits how often an address may change.
const TYPING_PAUSE_MS: u32 = 400;

/// Writes the case into the address, and opens an address that the user changes.
#[hook]
pub fn use_address_bar(editor: &EditorHandle) {
    let bar = use_memo((), |()| AddressBar {
        editor: editor.dispatcher(),
        last_seen: RefCell::new(Address::place()),
        unwritten: RefCell::default(),
    });
    let (on_link, on_back, on_leave) = (bar.clone(), bar.clone(), bar.clone());
    use_listener(None, "hashchange", move |_: &Event| {
        _ = on_link.follow_user()
    });
    use_listener(None, "popstate", move |_: &Event| _ = on_back.follow_user());
    let has_unsaved = editor.unsaved().next().is_some();
    use_listener(None, "beforeunload", move |event: &Event| {
        // Chromium drops the state of a step whose address changes while the page reloads.
        if let Some(editor) = on_leave.unwritten.take() {
            Address::hold(&editor.tab_state());
        }
        if has_unsaved {
            event.prevent_default();
        }
    });
    let dispatcher = editor.dispatcher();
    use_listener(None, "storage", move |_: &Event| {
        dispatcher.dispatch(Edit::StorageChanged);
    });

    let written = use_mut_ref(|| None);
    let editor = Editor::clone(editor);
    let wanted = (editor.document.clone(), editor.owns_address);
    use_effect_with((wanted, editor.cases_opened), move |_| {
        let now = (
            editor.history_steps,
            editor.cases_opened,
            editor.draft_id().cloned(),
        );
        let before = written.replace(Some(now.clone()));
        let is_step = before.as_ref().is_some_and(|(steps, ..)| *steps != now.0);
        if is_step {
            bar.flush(false);
        }
        let is_long = editor.draft.has_source() || editor.draft.companions() != Default::default();
        // Nothing else has text that storage refused, so that is written now and after the pause.
        let is_urgent = !is_long || before != Some(now) || editor.is_unsaved;
        let wanted = editor.owns_address.then_some(editor);
        bar.unwritten.replace(wanted.clone());
        if is_urgent {
            bar.flush(is_step);
            bar.unwritten.replace(wanted.filter(|it| it.is_unsaved));
        }
        let timeout = Timeout::new(TYPING_PAUSE_MS, move || bar.flush(false));
        || drop(timeout)
    });
}

struct AddressBar {
    editor: UseReducerDispatcher<Editor>,
    last_seen: RefCell<(String, Option<String>)>,
    unwritten: RefCell<Option<Editor>>,
}

impl AddressBar {
    /// Whether the user has changed the address.
    fn follow_user(&self) -> bool {
        let place = Address::place();
        let has_changed = self.last_seen.replace(place.clone()) != place;
        if has_changed {
            self.unwritten.take();
            self.editor.dispatch(Edit::Open(Address::current()));
        }
        has_changed
    }

    fn flush(&self, is_step: bool) {
        // The user's change can land before its event does, and must not be written over.
        if let Some(editor) = self.unwritten.take().filter(|_| !self.follow_user()) {
            let address = Address {
                fragment: editor.fragment(),
                state: Some(editor.tab_state()),
            };
            address.show(is_step);
            self.last_seen.replace(Address::place());
        }
    }
}
