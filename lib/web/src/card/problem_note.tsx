import { CircleAlert, Footprints, TriangleAlert, Wrench } from "lucide-react";
import { Fragment, useEffect, useState } from "react";

import { playWitness } from "../play/playing";
import type { Problem } from "../protocol/story";
import { ask } from "../state/connection";
import { asSentence, edit } from "../state/editing";
import { useStore } from "../state/store";
import { Button } from "../ui/button";
import { Popover } from "../ui/popover";

export function SeverityIcon({ severity, size = 14 }: Pick<Problem, "severity"> & { size?: number }) {
    const Icon = severity === "error" ? CircleAlert : TriangleAlert;
    return <Icon className="severity" data-severity={severity} size={size} role="img" aria-label={severity} />;
}

/** plotc's messages put names between backticks. */
export function Message({ text }: { text: string }) {
    return asSentence(text)
        .split("`")
        .map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : <Fragment key={index}>{part}</Fragment>));
}

/** What to do about it, with the changes that plotc can make by itself. */
export function Remedies({ problem }: { problem: Problem }) {
    const isLive = useStore((state) => state.host !== "page");
    const [fixes, setFixes] = useState<string[]>([]);
    useEffect(() => {
        const stopped = new AbortController();
        ask("plotc/fixes", { problem }).then(
            (titles) => stopped.signal.aborted || setFixes(titles),
            () => setFixes([]),
        );
        return () => stopped.abort();
    }, [problem]);
    return (
        <div className="remedies">
            {problem.help && (
                <p>
                    <Message text={problem.help} />
                </p>
            )}
            {isLive && problem.witness !== undefined && (
                <Button isSmall look="primary" icon={Footprints} onClick={() => playWitness(problem)}>
                    Show how a player gets here
                </Button>
            )}
            {fixes.map((title) => (
                <Button key={title} isSmall icon={Wrench} onClick={() => void edit({ do: "fix", problem, title })}>
                    {title.replaceAll("`", "")}
                </Button>
            ))}
        </div>
    );
}

export function ProblemNote({ problem }: { problem: Problem }) {
    const note = (
        <button type="button" className="problem-note nodrag" data-severity={problem.severity} tabIndex={-1}>
            <SeverityIcon severity={problem.severity} size={12} />
            <span>
                <Message text={problem.message} />
            </span>
        </button>
    );
    return (
        <Popover label="What to do" trigger={note} className="problem-popover">
            <Remedies problem={problem} />
            <p className="ui-hint">{problem.rule}</p>
        </Popover>
    );
}
