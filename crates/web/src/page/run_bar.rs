//! Run and Stop, with a line on how the results stand to the form.

use ascope_case::Lang;
use yew::prelude::*;

use crate::runner::Phase;
use crate::standing::Standing;
use crate::verdict;
use crate::words::say;
use crate::workspace::Workspace;

pub fn run_bar(workspace: &Workspace, lang: Lang) -> Html {
    let Workspace {
        runner, standing, ..
    } = workspace;
    let running = matches!(runner.phase, Phase::Running(_)) && *standing != Standing::Blank;
    // One button does both jobs, so that the keyboard's focus survives the change.
    let (action, label) = match running {
        true => (&runner.stop, say!(lang, "run.stop")),
        false => (&workspace.start, say!(lang, "run.start")),
    };
    let invites = !running && !matches!(standing, Standing::Current | Standing::Refused(_));
    let current = workspace.current_run();
    html! {
        <div class="run-bar" data-standing={standing.name()}>
            <button
                class={classes!("button", invites.then_some("primary"))}
                disabled={!running && matches!(standing, Standing::Invalid(_) | Standing::Blank)}
                aria-keyshortcuts={(!running).then_some("Control+Enter")}
                onclick={action.reform(|_| ())}
            >
                { label }
                if !running {
                    <kbd aria-hidden="true">{ "Ctrl ↵" }</kbd>
                }
            </button>
            <div class="run-status">
                <p role="status">{ standing.text(lang) }</p>
                // On a narrow screen the verdict itself lies below the form and the code.
                <div class="echo" aria-hidden="true" onclick={|_| verdict::reveal()}>
                    { current.map(|run| verdict::brief(&run, lang)) }
                    { standing.reason().map(|why| html! { <p class="field-error" data-text={why.to_owned()} /> }) }
                </div>
                if let Standing::Running(progress) = standing {
                    <progress
                        aria-label={say!(lang, "run.progress")}
                        value={progress.map_or(0.0, |progress| progress.fraction).to_string()}
                    />
                }
            </div>
        </div>
    }
}
