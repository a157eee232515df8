// Copies of a dialogue that differ in a few values, such as chests with more or less gold.
import "./panels.css";

import { Locate, Pencil, Play, Plus, Undo2 } from "lucide-react";
import { useState } from "react";

import { askDeclaration, changeDeclaration, wholeNumber } from "../forms/declaration_dialog";
import { firstValue, hintFor, Select, ValueField } from "../forms/value_field";
import { playFrom } from "../play/playing";
import type { Instance, Setting, Template, Value } from "../protocol/story";
import { edit, refTo } from "../state/editing";
import { typedLabel } from "../state/naming";
import { reveal, useAccess, useStore } from "../state/store";
import { Button, IconButton } from "../ui/button";

function ownValue(instance: Instance | undefined, index: number): Value | undefined {
    return instance?.overrides.find(({ setting }) => setting === index)?.value;
}

/** What it has without an override of its own. Instances may be made from each other in a ring, by mistake. */
function inheritedValue({ instances, settings }: Template, instance: Instance, index: number): Value | undefined {
    const bases = new Set([instance]);
    bases.forEach(({ base }) => instances.filter(({ name }) => name === base).forEach((found) => bases.add(found)));
    return [...bases].slice(1).map((base) => ownValue(base, index)).find((value) => value !== undefined) ?? settings[index]?.default;
}

function SettingForm({ instance, setting, own }: { instance: Instance; setting: Setting; own?: Value }) {
    const canEdit = useAccess(instance.file) === "all";
    const [typed, setTyped] = useState<Value>();
    const { name, place, command } = setting;
    const value = typed ?? own ?? setting.default ?? firstValue(setting.type);
    const save = async (changed: Value | undefined) => {
        const card = useStore.getState().cards.get(place?.card ?? "");
        if (await edit({ do: "override", instance: instance.name, name, row: card && place && refTo(card, place.line), value: changed })) {
            setTyped((now) => (changed === undefined || now === changed ? undefined : now));
        }
    };
    const isPicked = ["bool", "enum", "set", "state", "asset"].includes(setting.type.kind) && typeof value === "string";
    const change = (changed: Value) => {
        setTyped(changed);
        if (isPicked) {
            void save(changed);
        }
    };
    return (
        <form
            className="form-group setting"
            aria-label={command ? `${name} of ${command}` : name}
            data-overridden={own !== undefined}
            onSubmit={(event) => {
                event.preventDefault();
                void save(value);
            }}
            onBlur={({ currentTarget, relatedTarget }) => typed !== undefined && !currentTarget.contains(relatedTarget) && currentTarget.checkValidity() && void save(typed)}
        >
            <h4>
                <span>{command ? `${name} of ${command}` : name}</span>
                {place && <IconButton icon={Locate} isSmall label="Show this step" onClick={() => reveal(place)} />}
                {canEdit && own !== undefined && <IconButton icon={Undo2} isSmall label="Go back to the usual value" onClick={() => void save(undefined)} />}
            </h4>
            {canEdit ? <ValueField label={name} type={setting.type} value={value} onChange={change} /> : <output dir="auto">{typedLabel(setting.type, value)}</output>}
            <p className="ui-hint">{hintFor(setting)}</p>
            {canEdit && (typed !== undefined || (own ?? setting.default) === undefined) && (
                <Button isSmall look="primary" type="submit" className="form-start">
                    Set it
                </Button>
            )}
        </form>
    );
}

export function InstancesPanel() {
    const templates = useStore((state) => state.names.templates);
    const wanted = useStore((state) => state.instance);
    const open = useStore((state) => state.files.get(state.openFile ?? ""));
    const isLive = useStore((state) => state.host !== "page");
    const isOwn = ({ file, instances }: Template) => file === open?.path || instances.some((one) => one.file === open?.path);
    const template = templates.find(({ name, instances }) => name === wanted || instances.some((one) => one.name === wanted)) ?? templates.find(isOwn) ?? templates.find(({ instances }) => instances.length > 0);
    const instance = template?.instances.find(({ name }) => name === wanted) ?? (wanted === template?.name ? undefined : template?.instances[0]);
    const canEdit = useAccess(template?.file ?? open?.path) === "all";
    const base = open?.kind === "dialogue" && open.cards.length > 0 ? open : undefined;
    const show = (name: string | undefined) => name !== undefined && useStore.setState({ instance: name });
    const choices = templates.flatMap(({ name, instances }) => [[name, `${name} (the original)`] as const, ...instances.map((one) => [one.name, `${one.name} (a copy of ${one.base})`] as const)]);
    const home = template?.file ?? base?.path;
    return (
        <div className="panel-body">
            {template === undefined ? (
                <p className="ui-hint">An instance is a copy of a dialogue that differs in a few values, such as a chest with more gold. Give the dialogue a setting, use that in its lines and steps, and then add an instance.</p>
            ) : (
                <div className="form-line">
                    <Select label="Instance" value={instance?.name ?? template.name} choices={choices} onChange={show} />
                    {instance && isLive && <IconButton icon={Play} label="Play this instance" onClick={() => playFrom(instance.name)} />}
                    {instance && canEdit && <IconButton icon={Pencil} label="Rename or delete" onClick={() => void changeDeclaration({ declares: "instance", name: instance.name, base: instance.base }, instance.file).then(show)} />}
                </div>
            )}
            {template?.settings.map((setting, index) =>
                instance ? (
                    <SettingForm key={`${instance.name} ${index}`} instance={instance} setting={{ ...setting, default: inheritedValue(template, instance, index) }} own={ownValue(instance, index)} />
                ) : (
                    <div key={index} className="form-group setting">
                        <h4>{setting.command ? `${setting.name} of ${setting.command}` : setting.name}</h4>
                        <p className="ui-hint">{hintFor(setting)}</p>
                    </div>
                ),
            )}
            {canEdit && (
                <div className="ui-row">
                    <Button icon={Plus} onClick={() => void askDeclaration({ declares: "instance", name: "", base: base?.name ?? template?.name ?? open?.name ?? "" }, open?.path).then(show)}>
                        New instance…
                    </Button>
                    <Button icon={Plus} disabled={home === undefined} onClick={() => void askDeclaration({ declares: "param", name: "", type: wholeNumber, default: "0" }, home)}>
                        New setting…
                    </Button>
                </div>
            )}
        </div>
    );
}
