"""A large Unity project: a Yarn story, its C#, and scenes that each hold a camera's prefab among many others."""

from pathlib import Path

HEADER = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
SCENES, PROPS_IN_SCENE, PREFABS, SCRIPTS, TEXTURES = 100, 3_700, 3_000, 3_000, 29_000
CONTROLLER, RIG = f"{1:032x}", f"{2:032x}"


def prop(number: int) -> str:
    """A GameObject, its Transform and an instance of a prefab, at about the sizes that Unity writes."""
    guid = f"{1000 + number % PREFABS:032x}"
    flags = "".join(f"  m_Field{index}: {{fileID: 0}}\n" for index in range(11))
    changes = "".join(
        f"    - target: {{fileID: 4, guid: {guid}, type: 3}}\n      propertyPath: m_LocalPosition.{axis}\n"
        f"      value: {number}\n      objectReference: {{fileID: 0}}\n"
        for axis in "xyzw"
    )
    return (
        f"--- !u!1 &{number * 3 + 10}\nGameObject:\n{flags}  m_Name: Prop {number}\n"
        f"--- !u!4 &{number * 3 + 11}\nTransform:\n{flags}"
        f"--- !u!1001 &{number * 3 + 12}\nPrefabInstance:\n  m_Modification:\n    m_Modifications:\n{changes}"
        f"  m_SourcePrefab: {{fileID: 100100000, guid: {guid}, type: 3}}\n"
    )


def script(number: int) -> str:
    methods = "".join(
        f"    // Moves it on by one step.\n    float Step{index}(float time, int count) {{ return time * count; }}\n"
        for index in range(80)
    )
    command = f'    [YarnCommand("cue{number}")] static void Cue(int times) {{ }}\n' if number % 10 == 0 else ""
    return f"public class Part{number} : MonoBehaviour {{\n{command}{methods}}}\n"


def write(folder: Path) -> None:
    def put(name: str, text: str, guid: str = "f" * 32) -> None:
        path = folder / "Assets" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.with_name(path.name + ".meta").write_text(f"fileFormatVersion: 2\nguid: {guid}\n")

    (folder / "ProjectSettings").mkdir(parents=True)
    put("Talk/talk.yarn", "title: Start\n---\n<<cue10 2>>\n<<cue20>>\nGuide: Hello.\n===\n")
    put(
        "Hero.controller",
        HEADER + "--- !u!91 &9100000\nAnimatorController:\n  m_AnimatorLayers:\n  - m_Name: Base Layer\n"
        "    m_StateMachine: {fileID: 1}\n"
        "--- !u!1107 &1\nAnimatorStateMachine:\n  m_Name: Base Layer\n  m_ChildStateMachines: []\n",
        CONTROLLER,
    )
    put(
        "Rig.prefab",
        HEADER + f"--- !u!95 &1\nAnimator:\n  m_Controller: {{fileID: 9100000, guid: {CONTROLLER}, type: 2}}\n"
        "--- !u!114 &2\nMonoBehaviour:\n  m_Script: {fileID: 11500000, guid: 325a6a3050a061e4b8aa51386c30e8e1, type: 3}\n"
        "  m_AnimatedTarget: {fileID: 1}\n  m_Instructions:\n  - m_FullHash: 7\n    m_VirtualCamera: {fileID: 2}\n",
        RIG,
    )
    rig = f"--- !u!1001 &1\nPrefabInstance:\n  m_SourcePrefab: {{fileID: 100100000, guid: {RIG}, type: 3}}\n"
    scene = HEADER + rig + "".join(prop(number) for number in range(PROPS_IN_SCENE))
    for number in range(SCENES):
        put(f"Scenes/Level{number}.unity", scene)
    for number in range(PREFABS):
        put(f"Props/{number // 50}/Prop{number}.prefab", HEADER + prop(0).split("--- !u!1001")[0] * 5, f"{1000 + number:032x}")
    for number in range(SCRIPTS):
        put(f"Code/{number // 20}/Part{number}.cs", script(number))
    for number in range(TEXTURES):
        put(f"Art/{number // 10}/Tile{number}.png", "")


def describe(folder: Path) -> str:
    files = [path for path in folder.rglob("*") if path.is_file()]
    scene_bytes = sum(path.stat().st_size for path in files if path.suffix == ".unity")
    return f"{len(files):,} files, {scene_bytes / 1e6:.0f} MB of scenes"
