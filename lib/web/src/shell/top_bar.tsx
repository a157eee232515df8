import { BookUser, ChevronDown, CircleCheck, Copy, FileText, Keyboard, type LucideIcon, PanelLeft, Play, Redo2, SunMoon, Undo2 } from "lucide-react";

import { openProject } from "../state/connection";
import { stepThroughHistory } from "../state/editing";
import { openFile, type Panel, showPanel, toggleProblems, useStore } from "../state/store";
import { Button, IconButton } from "../ui/button";
import { Menu } from "../ui/menu";
import { ProblemCounts } from "./file_list";
import { showHelp } from "./help";
import { SearchBox } from "./search";

export const panels: Record<Panel, { title: string; icon: LucideIcon }> = {
    names: { title: "Names", icon: BookUser },
    instances: { title: "Instances", icon: Copy },
    text: { title: "Text", icon: FileText },
    play: { title: "Play", icon: Play },
};

function switchTheme(): void {
    const { dataset } = document.documentElement;
    dataset.theme = (dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light")) === "dark" ? "light" : "dark";
}

function Title() {
    const title = useStore((state) => state.story?.title);
    const file = useStore((state) => state.files.get(state.openFile ?? "")?.name);
    const workspace = useStore((state) => state.workspace);
    const projects = workspace?.projects ?? [];
    return (
        <nav className="crumbs" aria-label="Where you are">
            <Button look="quiet" onClick={() => openFile(undefined)}>
                <b>{title}</b>
            </Button>
            {projects.length > 1 && (
                <Menu items={projects.map(({ id, title: label }) => ({ label, isChecked: id === workspace?.project, run: () => openProject({ project: id }) }))}>
                    <IconButton icon={ChevronDown} isSmall label="Another project" />
                </Menu>
            )}
            {file !== undefined && <h1 dir="auto">{file}</h1>}
        </nav>
    );
}

export function TopBar({ toggleFiles }: { toggleFiles: () => void }) {
    const hasProblemsOpen = useStore((state) => state.showsProblems);
    const host = useStore((state) => state.host);
    const panel = useStore((state) => state.panel);
    const workspace = useStore((state) => state.workspace);
    const problems = useStore((state) => state.story?.problems);
    const hasTemplates = useStore((state) => state.names.templates.length > 0);
    const status = useStore((state) => (state.saving > 0 ? "Saving…" : state.workspace?.undo && state.isConnected ? "Saved" : ""));
    const offered = (Object.keys(panels) as Panel[]).filter((name) => host !== "page" || name === "text" || (name === "instances" && hasTemplates));
    return (
        <header className="top-bar" data-region tabIndex={-1}>
            <IconButton icon={PanelLeft} label="Show or hide the files" onClick={toggleFiles} />
            <Title />
            {host !== "page" && (
                <>
                    <IconButton icon={Undo2} label={`Undo${workspace?.undo ? `: ${workspace.undo}` : ""}`} keys="Mod+Z" disabled={!workspace?.undo} onClick={() => void stepThroughHistory("undo")} />
                    <IconButton icon={Redo2} label={`Redo${workspace?.redo ? `: ${workspace.redo}` : ""}`} keys="Mod+Shift+Z" disabled={!workspace?.redo} onClick={() => void stepThroughHistory("redo")} />
                </>
            )}
            <span className="spacer ui-hint">{host === "served" && status}</span>
            <SearchBox />
            <Button look="quiet" aria-label="Problems" aria-pressed={hasProblemsOpen} onClick={toggleProblems}>
                {problems?.length ? <ProblemCounts problems={problems} /> : <CircleCheck className="all-clear" size={16} aria-hidden />}
                <span className="wide-only">Problems</span>
            </Button>
            <span className="divider" />
            {offered.map((name) => (
                <Button key={name} look="quiet" icon={panels[name].icon} aria-label={panels[name].title} aria-pressed={panel === name} onClick={() => showPanel(panel === name ? undefined : name)}>
                    <span className="wide-only">{panels[name].title}</span>
                </Button>
            ))}
            <span className="divider" />
            {host !== "vscode" && <IconButton icon={SunMoon} label="Light or dark" onClick={switchTheme} />}
            <IconButton icon={Keyboard} label="Keys" keys="?" onClick={() => void showHelp()} />
        </header>
    );
}
