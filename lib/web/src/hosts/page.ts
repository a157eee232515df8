// The page that `plotc graph` writes holds its story, and has no plotc to ask for more.
import { type Host, type Opening, RequestError, type Workspace } from "../protocol/methods";
import type { Story } from "../protocol/story";

export function pageHost(): Host {
    const story = JSON.parse(document.getElementById("story")?.textContent ?? "") as Story;
    const workspace: Workspace = { story, projects: [], undo: "", redo: "", verify: "idle" };
    return {
        kind: "page",
        opening: JSON.parse(document.getElementById("opening")?.textContent ?? "") as Opening,
        request: (method) =>
            method === "plotc/story"
                ? Promise.resolve(workspace)
                : Promise.reject(new RequestError("This page only shows the story.", { cause: "refused", help: "To change or play it, run `plotc edit`." })),
        listen: () => undefined,
    };
}
