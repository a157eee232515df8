import "./shell.css";

import { TriangleAlert } from "lucide-react";
import { useEffect, useLayoutEffect, useState } from "react";

import { Canvas } from "../canvas/canvas";
import { Overview } from "../canvas/overview";
import { commitDraft, useDraft } from "../card/draft";
import { hasUnsavedText } from "../panels/text_session";
import { Cutscene } from "../stage/cutscene";
import { keepAddress } from "../state/address";
import { asSentence } from "../state/editing";
import { useStore } from "../state/store";
import { Widgets } from "../ui/widgets";
import { FileList } from "./file_list";
import { Problems } from "./problems";
import { Hits, useSearch } from "./search";
import { takeShortcut } from "./shortcuts";
import { SidePanel } from "./side_panel";
import { TopBar } from "./top_bar";
import { Welcome } from "./welcome";

function warnOfUnsaved(event: BeforeUnloadEvent): void {
    if (useStore.getState().saving > 0 || useDraft.getState().draft?.words.length || hasUnsavedText()) {
        event.preventDefault();
    }
}

function Banner() {
    const obstacle = useStore((state) => state.workspace?.obstacle);
    const isConnected = useStore((state) => state.isConnected);
    const host = useStore((state) => state.host);
    const remedy = host === "vscode" ? "Run the command “plotc: Restart”." : "If it has stopped, copy any words that you were typing, and run plotc edit again.";
    const text = isConnected ? obstacle && `The story cannot be read as it is now. ${asSentence(obstacle)}` : `The connection to plotc is lost, so nothing can be saved. ${remedy}`;
    return (
        text && (
            <p className="banner" role="alert">
                <TriangleAlert size={15} aria-hidden /> {text}
            </p>
        )
    );
}

function Workbench() {
    const file = useStore((state) => state.files.get(state.openFile ?? ""));
    const isSearching = useSearch((state) => state.query.trim() !== "");
    const typedIn = useDraft((state) => state.draft?.card);
    const isOrphaned = useStore((state) => typedIn !== undefined && !state.cards.has(typedIn));
    const [hasFiles, setFiles] = useState(window.innerWidth > 900);
    const hasProblems = useStore((state) => state.showsProblems);
    const [isOpen, setOpen] = useState(false);
    useLayoutEffect(() => {
        setOpen(true);
        return keepAddress();
    }, []);
    // Words must not be left in a card that has gone, or that is in a file which the writer has left.
    useEffect(() => void commitDraft(), [file?.path]);
    useEffect(() => void (isOrphaned && commitDraft()), [isOrphaned]);
    return (
        <>
            <TopBar toggleFiles={() => setFiles(!hasFiles)} />
            <Banner />
            <div className="workbench">
                {(hasFiles || isSearching) && (
                    <aside className="side-list" data-searching={isSearching} data-region tabIndex={-1}>
                        {isSearching ? <Hits /> : <FileList />}
                    </aside>
                )}
                <div className="middle">
                    <main>{isOpen && (file === undefined ? <Overview /> : file.kind === "cutscene" ? <Cutscene key={file.path} file={file} /> : <Canvas file={file} />)}</main>
                    {hasProblems && <Problems />}
                </div>
                <SidePanel />
            </div>
        </>
    );
}

export function App() {
    const hasStory = useStore((state) => state.story !== undefined);
    const isEmpty = useStore((state) => state.workspace !== undefined && state.workspace.obstacle === undefined);
    useEffect(() => {
        const listening = new AbortController();
        window.addEventListener("keydown", takeShortcut, { signal: listening.signal });
        window.addEventListener("beforeunload", warnOfUnsaved, { signal: listening.signal });
        return () => listening.abort();
    }, []);
    return (
        <Widgets>
            <div className="app">
                {hasStory ? (
                    <Workbench />
                ) : (
                    <>
                        <Banner />
                        {isEmpty && <Welcome />}
                    </>
                )}
            </div>
        </Widgets>
    );
}
