//! The Memory tab.

use yew::prelude::*;

#[component]
pub fn Memory() -> Html {
    Html::default()
}
