// A whole web game. docs/npm.md says how to run it.
import { Bundle, Player } from "plotc";

const story = /** @type {HTMLElement} */ (document.getElementById("story"));
const options = /** @type {HTMLElement} */ (document.getElementById("options"));
const saveName = "the-ferry";

/**
 * The writer's words go in as text, and never as HTML.
 * @param {HTMLElement} parent
 * @param {"p" | "button"} tag
 * @param {string} text
 */
function add(parent, tag, text) {
    return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }));
}

/**
 * In script order. A locked option is shown, greyed, only if the writer asks for that and it may yet open.
 * @param {import("plotc").Menu} menu
 * @param {Player} player
 */
function offer(menu, player) {
    const greyed = menu.locked.filter((option) => !option.spent && option.tags.includes("locked"));
    for (const option of [...menu.options, ...greyed].sort((one, other) => one.position - other.position)) {
        if (greyed.includes(option)) {
            add(options, "p", `${option.text} (locked)`).className = "locked";
        } else {
            add(options, "button", option.text).onclick = () => {
                player.choose(menu.options.indexOf(option));
                advance(player);
            };
        }
    }
}

/**
 * Shows the story up to its next menu, and saves it there.
 * @param {Player} player
 */
function advance(player) {
    options.replaceChildren();
    while (player.isRunning) {
        const event = player.next();
        if (event.kind === "line") {
            add(story, "p", event.speaker === null ? event.text : `${event.shownName}: ${event.text}`);
        } else if (event.kind === "command") {
            add(story, "p", `${event.name} ${event.arguments.join(", ")}`).className = "command";
        } else if (event.kind === "faulted") {
            add(story, "p", `The story broke at ${event.node}: ${event.message}`);
        } else if (event.kind === "menu" && event.options.length > 0) {
            offer(event, player);
            localStorage.setItem(saveName, player.save());
            return;
        }
    }
    localStorage.removeItem(saveName);
    add(story, "p", "The end.");
}

/** @param {string | null} save */
function begin(save) {
    const player = new Player(bundle, Date.now());
    if (save !== null && player.load(save).canRestart) {
        player.restart();
    } else if (!player.isRunning) {
        player.start(bundle.entries[0]);
    }
    story.replaceChildren();
    advance(player);
}

const bundle = await Bundle.load(await (await fetch("story.plotb")).arrayBuffer());
/** @type {HTMLElement} */ (document.getElementById("again")).onclick = () => begin(null);
begin(localStorage.getItem(saveName));
