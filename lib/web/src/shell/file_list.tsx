import { BookUser, Box, Clapperboard, LayoutGrid, MessagesSquare, Plus } from "lucide-react";
import { useMemo } from "react";

import { addTo } from "../canvas/geometry";
import { SeverityIcon } from "../card/problem_note";
import type { FilePath, Problem, ScriptFile } from "../protocol/story";
import { edit } from "../state/editing";
import { openFile, useStore } from "../state/store";
import { Button } from "../ui/button";
import { askText } from "../ui/dialog";
import { LongList } from "../ui/long_list";
import { Menu } from "../ui/menu";

export function FileIcon({ file: { kind, cards } }: { file: ScriptFile }) {
    const Icon = kind === "cutscene" ? Clapperboard : kind === "asset" ? Box : cards.length === 0 ? BookUser : MessagesSquare;
    return <Icon className="file-icon" data-kind={kind} size={15} aria-hidden />;
}

const groupings = new WeakMap<readonly Problem[], ReadonlyMap<FilePath, Problem[]>>();
const none: Problem[] = [];

export function useProblemsByFile(): ReadonlyMap<FilePath, Problem[]> {
    const problems = useStore((state) => state.story?.problems ?? none);
    if (!groupings.has(problems)) {
        const groups = new Map<FilePath, Problem[]>();
        problems.forEach((problem) => addTo(groups, problem.file, problem));
        groupings.set(problems, groups);
    }
    return groupings.get(problems) ?? new Map();
}

export function ProblemCounts({ problems = none }: { problems?: readonly Problem[] }) {
    return (["error", "warning"] as const).map((severity) => {
        const count = problems.filter((problem) => problem.severity === severity).length;
        return (
            count > 0 && (
                <span key={severity} className="problem-count" data-severity={severity}>
                    <SeverityIcon severity={severity} size={13} />
                    {count}
                </span>
            )
        );
    });
}

function addFile(kind: "dialogue" | "cutscene"): Promise<unknown> {
    const submit = async (name: string) => {
        const done = await edit({ do: "addFile", kind, name, beside: useStore.getState().openFile });
        if (done !== undefined) {
            openFile(done.file);
        }
        return done;
    };
    return askText({ title: kind === "dialogue" ? "New dialogue" : "New cutscene", label: "Name", action: "Add", submit });
}

/** A file of names alone has nothing on its canvas, so they are shown beside it. */
function open(file: ScriptFile | undefined): void {
    const { names, host } = useStore.getState();
    openFile(file?.path);
    if (file?.cards.length === 0 && file.head !== "") {
        const hasInstances = names.templates.some(({ instances }) => instances.some((instance) => instance.file === file.path));
        useStore.setState({ panel: hasInstances ? "instances" : host === "page" ? "text" : "names" });
    }
}

export function FileList() {
    const files = useStore((state) => state.files);
    const path = useStore((state) => state.openFile);
    const isLive = useStore((state) => state.host !== "page");
    const problems = useProblemsByFile();
    const items = useMemo(() => [undefined, ...files.values()], [files]);
    return (
        <div className="files">
            <LongList label="Files" items={items} rowHeight={30} current={items.findIndex((file) => file?.path === path)} onPick={(index) => open(items[index])}>
                {(file) => (
                    <div className="file" title={file?.path}>
                        {file ? <FileIcon file={file} /> : <LayoutGrid className="file-icon" size={15} aria-hidden />}
                        <span dir="auto">{file?.name ?? "Overview"}</span>
                        {file && <ProblemCounts problems={problems.get(file.path)} />}
                    </div>
                )}
            </LongList>
            {isLive && (
                <Menu
                    items={[
                        { label: "Dialogue…", icon: MessagesSquare, run: () => addFile("dialogue") },
                        { label: "Cutscene…", icon: Clapperboard, run: () => addFile("cutscene") },
                    ]}
                >
                    <Button icon={Plus}>New file</Button>
                </Menu>
            )}
        </div>
    );
}
