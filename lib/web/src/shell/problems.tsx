import { CircleCheck, LoaderCircle, ShieldCheck, X } from "lucide-react";
import { useMemo, useState } from "react";

import { Message, Remedies, SeverityIcon } from "../card/problem_note";
import { Segments } from "../forms/form_dialog";
import type { Problem } from "../protocol/story";
import { ask } from "../state/connection";
import { tellOf } from "../state/editing";
import { lineInFile, reveal, toggleProblems, useStore } from "../state/store";
import { Button, IconButton } from "../ui/button";
import { LongList } from "../ui/long_list";
import { Tooltip } from "../ui/tooltip";
import { folded } from "./finding";

const identityOf = ({ file, card, rule, message, line }: Problem) => [file, card, rule, message, line].join("\n");

function Verdict({ text }: { text: string }) {
    const [first, ...assumed] = text.trim().split("\n");
    return (
        <details className="verdict">
            <summary>
                {first} {assumed.length > 0 && <u>What was assumed</u>}
            </summary>
            <p>{assumed.join("\n").replaceAll("`", "")}</p>
        </details>
    );
}

export function Problems() {
    const all = useStore((state) => state.story?.problems);
    const workspace = useStore((state) => state.workspace);
    const path = useStore((state) => state.openFile);
    const isLive = useStore((state) => state.host !== "page");
    const [scope, setScope] = useState<"all" | "errors" | "file">("all");
    const [filter, setFilter] = useState("");
    const [picked, setPicked] = useState("");
    const listed = useMemo(() => {
        const isInScope = (problem: Problem) => scope === "all" || (scope === "errors" ? problem.severity === "error" : problem.file === path);
        const matches = ({ message, rule, file, card = "" }: Problem) => folded(`${message} ${rule} ${file} ${card}`).includes(folded(filter.trim()));
        return (all ?? []).filter((problem) => isInScope(problem) && matches(problem)).sort((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
    }, [all, scope, filter, path]);
    const pick = (index: number, takesFocus = false) => {
        const problem = listed[index];
        if (problem !== undefined && (takesFocus || identityOf(problem) !== picked || problem.file !== path)) {
            setPicked(identityOf(problem));
            reveal(problem, takesFocus);
        }
    };
    const isRunning = workspace?.verify === "running";
    return (
        <section className="problems" aria-label="Problems" data-region tabIndex={-1}>
            <header>
                <h2>Problems</h2>
                <Segments label="Show" value={scope} onChange={setScope} choices={[["all", "All"], ["errors", "Errors"], ["file", "This file"]]} />
                <input className="ui-input ui-small" aria-label="Filter" placeholder="Filter" value={filter} onChange={({ target }) => setFilter(target.value)} />
                <span className="spacer" />
                {isLive && (
                    <Tooltip text="Looks for traps and dead branches in every playthrough" side="top">
                        <Button isSmall icon={isRunning ? LoaderCircle : ShieldCheck} className={isRunning ? "is-spinning" : ""} onClick={() => void ask("plotc/verify", {}).catch(tellOf)}>
                            {isRunning ? "Verifying…" : "Verify"}
                        </Button>
                    </Tooltip>
                )}
                <IconButton icon={X} isSmall label="Close the problems" tipSide="top" onClick={toggleProblems} />
            </header>
            {workspace?.verdict && <Verdict text={workspace.verdict} />}
            {listed.length === 0 ? (
                <p className="ui-empty">
                    {all?.length === 0 && <CircleCheck className="all-clear" aria-hidden />}
                    {all?.length ? "None of the problems fits this filter." : workspace?.verify === "done" || !isLive ? "No problems were found." : "The checks find nothing. Verify goes further, and tries every playthrough."}
                </p>
            ) : (
                <LongList label="Problems" items={listed} rowHeight={30} current={listed.findIndex((problem) => identityOf(problem) === picked)} onPick={pick} onOpen={(index) => pick(index, true)}>
                    {(problem, isCurrent) => (
                        <div className="problem">
                            <SeverityIcon severity={problem.severity} />
                            <div>
                                <Message text={problem.message} />
                                {isCurrent && <Remedies problem={problem} />}
                            </div>
                            <small>
                                {problem.rule} · {problem.file}:{lineInFile(problem) + 1}
                            </small>
                        </div>
                    )}
                </LongList>
            )}
        </section>
    );
}
