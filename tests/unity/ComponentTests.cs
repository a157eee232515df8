// Story Overrides and State-Driven Object, in play and in the Inspector. The story is chest.dlg.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using Plotc;
using Plotc.Unity;
using Plotc.Unity.Editor;
using StandIns;
using UnityEditor;
using UnityEditor.Animations;
using UnityEngine;
using AnimatorState = UnityEditor.Animations.AnimatorState;

public sealed partial class GameTests
{
    StoryOverrides AddChest(int coins)
    {
        runner.story = (StoryAsset)Import("chest.plotb").mainObject;
        runner.Director.OnUntyped("Sound", command => log.Add(command.Arguments[0].AsString));
        StoryOverrides chest = new GameObject("Chest").AddComponent<StoryOverrides>();
        chest.story = runner.story;
        chest.graph = "chest";
        chest._overrides.Add(new SceneOverride { FieldName = "coins", ParamType = OverrideKind.Int, IntValue = coins });
        return chest;
    }

    static StateDrivenObject AddLamp(Animator animator, params string[] paths)
    {
        StateDrivenObject lamp = new GameObject("Lamp").AddComponent<StateDrivenObject>();
        lamp.animator = animator;
        lamp.states.AddRange(paths.Select(path => new StateDrivenObject.Row { path = path, value = path }));
        lamp.Refresh();
        return lamp;
    }

    static void InTheEditor()
    {
        EditorApplication.isPlaying = false;
        ComponentUpkeep.Begin();
    }

    static AnimatorStateMachine Machine(string name, string states, params AnimatorStateMachine[] machines) => new AnimatorStateMachine
    {
        name = name,
        states = states.Split(' ').Select(state => new ChildAnimatorState { state = new AnimatorState { name = state } }).ToArray(),
        stateMachines = machines.Select(machine => new ChildAnimatorStateMachine { stateMachine = machine }).ToArray(),
    };

    /// <summary>tests/cli/test_unity_package.py holds `plotc check` to these verdicts.</summary>
    public void PrintVerdicts()
    {
        StoryOverrides chest = AddChest(1);
        foreach (string[] row in File.ReadAllLines("overrides.tsv").Select(line => line.Split('\t')))
        {
            var given = new SceneOverride
            {
                Guid = row[0],
                FieldName = row[1],
                ParamType = (OverrideKind)int.Parse(row[2], CultureInfo.InvariantCulture),
                StringValue = row[3],
                IntValue = int.Parse(row[4], CultureInfo.InvariantCulture),
                FloatValue = float.Parse(row[5], CultureInfo.InvariantCulture),
            };
            chest._overrides = chest._overrides.Where(each => each.Name != given.Name).Append(given).ToList();
            var form = new OverrideForm(runner.Player.Bundle, chest.graph, chest._overrides);
            Debug.Errors.Clear();
            chest.Play();
            Equal(Debug.Errors.Count > 0, form.Problem != null || form.Rows.Any(each => each.Problem != null));
            Console.WriteLine(Debug.Errors.Count > 0 ? "refused" : "played");
            chest._overrides = new[] { new SceneOverride { FieldName = "coins", ParamType = OverrideKind.Int, IntValue = 1 } }.ToList();
        }
    }

    public void TestEachChestHasItsOwnValuesAndLocals()
    {
        StoryOverrides chest = AddChest(50), copy = UnityEngine.Object.Instantiate(chest);
        chest._overrides.Add(new SceneOverride { Guid = "lid", FieldName = "clip", StringValue = "fanfare" });
        chest._overrides.Add(new SceneOverride { FieldName = "rarity", ParamType = OverrideKind.Enum, IntValue = 6 });
        chest._overrides.Add(new SceneOverride { FieldName = "holds", StringValue = "set(Rare, Common)" });
        chest._overrides.Add(new SceneOverride { FieldName = "at", StringValue = "1|-2.5|3" });
        chest.Play();
        Equal("fanfare / 50 Unique [Common, Rare] 1|-2.5|3", Frames(1));
        runner.Skip();
        Frames(1);
        chest.Play();
        Equal("fanfare / 0 Unique [Common, Rare] 1|-2.5|3", Frames(1));
        copy.Play();
        Equal("creak / 50 Rare [] 0|1|0", Frames(1));
    }

    public void TestAChestThatCannotPlayIsNamed()
    {
        AddChest(0).Play();
        OneError("the Story Overrides of `Chest` cannot play");
    }

    public void TestKeysStayUniqueAndStayPut()
    {
        InTheEditor();
        StoryOverrides chest = AddChest(1), prefab = AddChest(1);
        prefab.key = "applied";
        Window.Prefabs.Add(prefab);
        Loop.Send(chest, "OnValidate");
        Loop.Send(prefab, "OnValidate");
        EditorApplication.update();
        string key = chest.key;
        Window.Recorded.Clear();
        StoryOverrides copy = UnityEngine.Object.Instantiate(chest);
        Loop.Send(chest, "OnValidate");
        EditorApplication.update();
        Equal("36 True False  dirty instance", $"{copy.key.Length} {chest.key == key} {copy.key == key} {prefab.key} {string.Join(" ", Window.Recorded)}");
        chest.key = ""; // As reverting it to its prefab does.
        Loop.Send(chest, "OnValidate");
        EditorApplication.update();
        Equal(key, chest.key);
    }

    public void TestTheInspectorListsWhatCanBeOverridden()
    {
        StoryOverrides chest = AddChest(1);
        chest.key = "k";
        chest._overrides[0].FieldName = "gold";
        Action draw = new StoryOverridesEditor { target = chest }.OnInspectorGUI;
        Equal(@"Key k
[ ] coins  (int 1..500, required)
Error: It has no default. Tick it, and give it a value.
[ ] rarity  (Rarity, default Rare)
[ ] holds  (set of Rarity, default empty)
[ ] at  (vec3, default 0|1|0)
[ ] flat  (vec2, default 0|0)
[ ] weight  (float 0..1, default 0.5)
[ ] trapped  (bool, default false)
[ ] then  (link, default END)
[ ] who  (actor, default Gate)
[ ] pose  (state of Lid, default Base.Shut)
[ ] note  (text, default Dusty)
[ ] open: Sound, clip  (string, default creak)
[x] gold
Error: The story no longer has it. Untick it.".Replace("\r", ""), Window.Draw(draw));
        Window.Draw(draw, 14, false);
        for (int row = 13; row > 0; row -= row == 3 ? 2 : 1) { Window.Draw(draw, row, true); }
        Equal("12 False", $"{chest._overrides.Count} {Window.Draw(draw).Contains("Error")}");
        Window.Draw(draw, 2, 501);
        Equal("Error: 501 is outside the range of `coins` (int 1..500)", Window.Draw(draw).Split('\n')[3]);
        Window.Draw(draw, 2, 70);
        Pick(draw, "rarity", "Common Rare* Unique", "Unique");
        Pick(draw, "holds", "Common Rare Unique", "Unique");
        Pick(draw, "holds", "Common Rare Unique*", "Common");
        Pick(draw, "then", "END* RETURN chest/(chest) chest/empty", "chest/empty");
        Pick(draw, "pose", "Base/(Base) Base/Shut* Base/Moving/(Moving) Base/Moving/Opening", "Base/Moving/Opening");
        chest.Play();
        Equal("creak / 70 Unique [Common, Unique] 0|1|0", Frames(1));
        runner.Continue();
        Equal("Nothing more.", Frames(1));
        Equal("undo dirty", string.Join(" ", Window.Recorded.Take(2)));
    }

    static void Pick(Action draw, string row, string offered, string choice)
    {
        Window.Draw(draw, Array.FindIndex(Window.Draw(draw).Split('\n'), line => line.StartsWith("[x] " + row, StringComparison.Ordinal)) + 2, true);
        Equal(offered, string.Join(" ", Window.Menu.Keys));
        Window.Menu[choice]();
    }

    public void TestALinkHasAPicker()
    {
        SerializedProperty property = new SerializedObject(runner).FindProperty("playOnStart");
        Window.Draw(() => new StoryLinkDrawer().OnGUI(default(Rect), property, GUIContent.none), 1, true);
        Equal(false, Window.Menu.ContainsKey("game/muse")); // It needs an argument.
        Window.Menu["game/ask"]();
        Equal("game.ask", runner.playOnStart);
    }

    public void TestAStateDrivenObjectFollowsTheNearestListedAncestor()
    {
        InTheEditor();
        AnimatorStateMachine air = Machine("Air", "Rise Fall");
        var controller = new AnimatorController { layers = new[] { new AnimatorControllerLayer { stateMachine = Machine("Base", "Idle", air) } } };
        var hero = new Animator { runtimeAnimatorController = new AnimatorOverrideController { runtimeAnimatorController = controller } };
        StateDrivenObject lamp = AddLamp(hero, "Base.Air", "Base.Air.Fall");
        Loop.Send(lamp, "OnValidate");
        EditorApplication.update();
        air.stateMachines = new[] { new ChildAnimatorStateMachine { stateMachine = Machine("Tricks", "Spin") } };
        Selection.activeObject = lamp.gameObject;
        Selection.selectionChanged();
        EditorApplication.update();
        Window.Draw(() => new StatePathDrawer().OnGUI(default(Rect), new SerializedObject(lamp).FindProperty("otherwise"), GUIContent.none), 1, true);
        Equal(true, Window.Menu.ContainsKey("Base/Air/Tricks/Spin"));

        EditorApplication.isPlaying = true;
        lamp.enabled = true;
        lamp.otherwise = "off";
        lamp.onValue.AddListener(log.Add);
        lamp.states[0].onEnter.AddListener(() => log.Add("up"));
        lamp.states[0].onExit.AddListener(() => log.Add("down"));
        string[] seen = "Idle Air.Rise Air.Tricks.Spin Air.Fall Idle".Split(' ').Select(state =>
        {
            hero.States[0] = Animator.StringToHash("Base." + state);
            return Frames(2);
        }).ToArray();
        Equal("off, Base.Air / up, , down / Base.Air.Fall, off", string.Join(", ", seen));
    }

    public void TestAStateDrivenObjectSetsAVariable()
    {
        var door = new Animator();
        StateDrivenObject lamp = AddLamp(door, "Base.Open");
        lamp.variable = "hour";
        lamp.states[0].value = "7";
        lamp.otherwise = "late";
        foreach (string state in "Shut Open Shut Open".Split(' '))
        {
            door.States[0] = Animator.StringToHash("Base." + state);
            Frames(1);
        }
        Equal(7, runner.Player.Get<int>("hour"));
        OneError("the State-Driven Object `Lamp` cannot set `hour` to `late`");
    }
}
