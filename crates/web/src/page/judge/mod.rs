//! The Judge tab.

use std::rc::Rc;

use yew::prelude::*;

use crate::editor::Remote;
use crate::engine::Run;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Rc<Run>,
    pub remote: Remote,
    pub is_shown: bool,
}

#[component]
pub fn Judge(_props: &Props) -> Html {
    Html::default()
}
