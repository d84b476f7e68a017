//! Keeps the address and the case in step.

use std::cell::RefCell;

use ascope_case::{Case, Draft, link};
use gloo_timers::callback::Timeout;
use yew::prelude::*;

use crate::browser::Address;
use crate::editor::{Edit, Editor, EditorHandle};
use crate::hooks::use_listener;

/// Source is too long to pack on each keystroke, and Safari limits how often an address may change.
const TYPING_PAUSE_MS: u32 = 400;

/// Writes each valid case into the address, and opens an address that the user changes.
#[hook]
pub fn use_address_bar(editor: &EditorHandle) {
    let bar = use_memo((), |()| AddressBar {
        editor: editor.dispatcher(),
        last_seen: RefCell::new(Address::current()),
    });
    let (on_link, on_back) = (bar.clone(), bar.clone());
    use_listener(None, "hashchange", move |_: &Event| {
        _ = on_link.follow_user()
    });
    use_listener(None, "popstate", move |_: &Event| _ = on_back.follow_user());

    let written = use_mut_ref(Identity::default);
    let case = editor.job.as_ref().ok().map(|job| job.case.clone());
    let wanted = (case, editor.draft.companions(), Identity::of(editor));
    let wanted = editor.owns_address.then_some(wanted);
    use_effect_with(wanted, move |wanted| {
        let timeout = wanted.clone().and_then(|(case, companions, identity)| {
            let before = written.replace(identity.clone());
            let has_source = case.as_ref().is_some_and(|case| case.source().is_some());
            let can_wait = (has_source || companions != Draft::default()) && before == identity;
            let is_step = before.history_steps != identity.history_steps;
            let write = move || bar.write(case.as_ref(), &companions, identity.draft_id, is_step);
            if can_wait {
                return Some(Timeout::new(TYPING_PAUSE_MS, write));
            }
            write();
            None
        });
        || drop(timeout)
    });
}

/// Which case is open, whatever has been typed into it.
#[derive(Clone, Default, PartialEq)]
struct Identity {
    draft_id: Option<String>,
    cases_opened: u32,
    history_steps: u32,
}

impl Identity {
    fn of(editor: &Editor) -> Self {
        Self {
            draft_id: editor.draft_id().cloned(),
            cases_opened: editor.cases_opened,
            history_steps: editor.history_steps,
        }
    }
}

struct AddressBar {
    editor: UseReducerDispatcher<Editor>,
    last_seen: RefCell<Address>,
}

impl AddressBar {
    /// Whether the user has changed the address.
    fn follow_user(&self) -> bool {
        let address = Address::current();
        let has_changed = self.last_seen.replace(address.clone()) != address;
        if has_changed {
            self.editor.dispatch(Edit::Open(address));
        }
        has_changed
    }

    /// Without a valid case, the last one stays.
    fn write(
        &self,
        case: Option<&Case>,
        companions: &Draft,
        draft_id: Option<String>,
        is_step: bool,
    ) {
        // The user's change can land before its event does, and must not be written over.
        if self.follow_user() {
            return;
        }
        let fragment = match case {
            Some(case) => link::fragment_with(case, companions),
            None => Address::current().fragment,
        };
        Address { fragment, draft_id }.show(is_step);
        self.last_seen.replace(Address::current());
    }
}
