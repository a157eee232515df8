// The text of the rules about the game around a story, which lib/game and lib/yarn check.
#include "lint/catalogue.hpp"

namespace plotc {

const RuleInfo catalogue::GameCommand{
    .name = "game-command",
    .phase = Phase::Game,
    .severity = Severity::Warning,
    .summary = "A call that the game's C# lacks or takes differently, or a start of a node that is gone",
    .explanation =
        "In a Unity project, Yarn's commands and functions are held to the ones that the C# defines, and the "
        "titles that the C# and the scenes start are held to the scripts. A command whose method is not "
        "static takes one more word first: the name of a GameObject. If a package defines a command, "
        "declare it in a .dlg or .ysls.json file, which wins.",
};

const RuleInfo catalogue::StaleState{
    .name = "stale-state",
    .phase = Phase::Game,
    .severity = Severity::Warning,
    .summary = "A state-driven camera or object that follows a state, a layer or an Animator that is gone",
    .explanation =
        "Cinemachine's camera and plotc's State-Driven Object know a state by a number made from its name. Once the "
        "state is renamed or deleted, the row never applies again, and Unity says nothing. Select the camera or the "
        "object in Unity, and pick the state again.",
};

const RuleInfo catalogue::YarnDifference{
    .name = "yarn-difference",
    .phase = Phase::Game,
    .severity = Severity::Warning,
    .summary = "Yarn that plotc accepts, and that Yarn Spinner refuses or plays otherwise",
    .explanation = "It goes by the version of Yarn Spinner that the Unity project has, or else by the newest that the "
                   ".yarnproject allows. If the game plays plotc's own bundle, turn this rule off in plotc.toml.",
    .bad = "title: Start\n"
           "---\n"
           "<<fade>> #todo\n"
           "===\n",
    .good = "title: Start\n"
            "---\n"
            "<<fade>> // todo\n"
            "===\n",
};

} // namespace plotc
