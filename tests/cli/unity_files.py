"""Writes files as Unity serialises them, for the tests of dialogue assets, controllers and scenes."""

import json
import zlib

HEADER = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"


class Raw(str):
    """A value that is YAML already."""


def ref(file_id, guid=None, kind=2):
    return Raw(f"{{fileID: {file_id}, guid: {guid}, type: {kind}}}" if guid else f"{{fileID: {file_id}}}")


def scalar(value):
    if isinstance(value, Raw) or not isinstance(value, str):
        return str(value)
    is_plain = value.isascii() and value == value.strip() and all(c.isalnum() or c in " -.?" for c in value)
    # JSON's escapes are YAML's, and it writes a surrogate pair as two, like Unity.
    return value if is_plain and value[:1] not in ("-", "?") else json.dumps(value).replace("\x7f", "\\x7F")


def block(fields, indent):
    lines = []
    for key, value in fields.items():
        if isinstance(value, dict):
            lines += [f"{indent}{key}:"] + block(value, indent + "  ")
        elif isinstance(value, list) and value:
            lines.append(f"{indent}{key}:")
            for item in value:
                inner = block(item, indent + "  ") if isinstance(item, dict) else [scalar(item)]
                lines += [f"{indent}- {inner[0].lstrip()}"] + inner[1:]
        else:
            lines.append(f"{indent}{key}: {scalar(value)}")
    return lines


def document(class_id, file_id, kind, fields):
    return "\n".join([f"--- !u!{class_id} &{file_id}", f"{kind}:"] + block(fields, "  ")) + "\n"


def script_object(file_id, script, name, fields):
    common = {"m_ObjectHideFlags": 0, "m_Script": ref(11500000, script * 32, 3), "m_Name": name}
    return document(114, file_id, "MonoBehaviour", {**common, **fields})


def node(name, text, children=(), player=0, **more):
    return {"m_Name": name, "isPlayerSpeaking": player, "text": text, "children": list(children), **more}


def asset(nodes, key="nodes", listed=None, rename=None):
    """`listed` gives the indexes in the main object's list; `rename` respells fields, or drops them with None."""
    rename = rename or {}
    objects = []
    for index, fields in enumerate(nodes):
        fields = {rename.get(name, name): value for name, value in fields.items() if rename.get(name, name)}
        objects.append(script_object(100 + index, "a", "", fields))
    listed = range(len(nodes)) if listed is None else listed
    objects.insert(len(nodes) // 2, script_object(11400000, "b", "Talk", {key: [ref(100 + i) for i in listed]}))
    return HEADER + "".join(objects)


def condition(*groups):
    """Each group is a list of (predicate, parameters, negate)."""
    return {"and": [{"or": [{"predicate": p, "parameters": a, "negate": n} for p, a, n in group]} for group in groups]}


def controller(layers, old=False, more=""):
    """`layers` maps a root machine's name to its members: a dict is a machine, anything else a state's motion."""
    objects = []

    def add(name, content):
        index = len(objects)
        objects.append("")
        if not isinstance(content, dict):
            motion = content or ref(0)
            fields = {"m_Motions": [motion]} if old else {"m_Motion": motion}
            objects[index] = document(1102, 1000 + index, "State" if old else "AnimatorState", {"m_Name": name, **fields})
            return ref(1000 + index)
        states = [add(key, value) for key, value in content.items() if not isinstance(value, dict)]
        machines = [add(key, value) for key, value in content.items() if isinstance(value, dict)]
        if old:
            transitions = Raw("\n    data:\n      first: {fileID: 0}\n    data:\n      first: {fileID: 0}")
            fields = {"m_States": states, "m_ChildStateMachine": machines, "m_OrderedTransitions": transitions}
        else:
            fields = {
                "m_ChildStates": [{"serializedVersion": 1, "m_State": state} for state in states],
                "m_ChildStateMachines": [{"serializedVersion": 1, "m_StateMachine": inner} for inner in machines],
            }
        objects[index] = document(1107, 1000 + index, "AnimatorStateMachine", {"m_Name": name, **fields})
        return ref(1000 + index)

    rows = [
        {"m_Name": name.replace("_", "."), "m_StateMachine": add(name, members), "m_SyncedLayerIndex": -1}
        for name, members in layers.items()
    ]
    main = document(91, 9100000, "AnimatorController", {"m_Name": "Hero", "m_AnimatorLayers": rows})
    return HEADER + main + more + "".join(objects)


def blend_tree(file_id, *motions):
    return document(206, file_id, "BlendTree", {"m_Name": "Tree", "m_Childs": [{"m_Motion": one} for one in motions]})


def state_hash(path):
    return (zlib.crc32(path.encode()) + 2**31) % 2**32 - 2**31


def component(file_id, script_guid, fields):
    return document(114, file_id, "MonoBehaviour", {"m_Script": ref(11500000, script_guid, 3), **fields})


def instance(file_id, guid, changes=(), old=False, **more):
    """Each change is a target's id, a property path, and a value or a reference."""
    rows = [
        {"target": ref(target, guid, 3), "propertyPath": path, "value": "" if isinstance(value, Raw) else value,
         "objectReference": value if isinstance(value, Raw) else ref(0)}
        for target, path, value in changes
    ]
    fields = {"m_Modification": {"m_Modifications": rows, **more}}
    fields["m_ParentPrefab" if old else "m_SourcePrefab"] = ref(100100000, guid, 3)
    return document(1001, file_id, "Prefab" if old else "PrefabInstance", fields)


def stripped(class_id, file_id, source, guid, instance_id, old=False):
    names = ("m_PrefabParentObject", "m_PrefabInternal") if old else ("m_CorrespondingSourceObject", "m_PrefabInstance")
    return document(class_id, f"{file_id} stripped", "Object", dict(zip(names, (ref(source, guid, 3), ref(instance_id)))))
