import { BookOpen, PenLine } from "lucide-react";

import { edit } from "../state/editing";
import { openFile } from "../state/store";

export function Welcome() {
    const start = (withExample: boolean) => void edit({ do: "startStory", withExample }).then((done) => done && openFile(done.file));
    return (
        <div className="welcome">
            <h1>There is no story in this folder yet</h1>
            <p>You write on cards, and join them with arrows. Every change goes into plain text files, which you can keep in git.</p>
            <div>
                <button type="button" autoFocus onClick={() => start(false)}>
                    <PenLine aria-hidden />
                    <b>Start a story</b>
                    One empty card to write on
                </button>
                <button type="button" onClick={() => start(true)}>
                    <BookOpen aria-hidden />
                    <b>Start from an example</b>A ferry crossing, with choices, a cutscene and tests
                </button>
            </div>
        </div>
    );
}
