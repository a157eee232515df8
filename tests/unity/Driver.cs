// Drives the C# runtime from a file of commands, as tests/unit/runtime_driver.cpp drives the C++ one.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;
using Plotc;

sealed class Driver
{
    readonly StringBuilder output = new StringBuilder();
    Bundle bundle;
    Player player;
    Link? restart;
    string kept;

    /// <summary>The argument is the culture to run under.</summary>
    static void Main(string[] arguments)
    {
        var culture = new CultureInfo(arguments.Length > 0 ? arguments[0] : "");
        if (arguments.Length > 0)
        {
            culture.NumberFormat.NegativeSign = "\u2212"; // As Swedish and Finnish have it on newer systems.
            if (1.5.ToString(culture) != "1,5") { throw new InvalidOperationException("this culture has no decimal comma"); }
        }
        Thread.CurrentThread.CurrentCulture = culture;
        var driver = new Driver();
        foreach (string line in File.ReadAllLines("commands.txt")) { driver.Obey(line.Split('\t')); }
        File.WriteAllText("answers.txt", driver.output.ToString());
    }

    void Say(params object[] fields) => output.Append(string.Join("|", fields)).Append('\n');

    static Value Typed(string word)
    {
        string text = word.Substring(2);
        switch (word[0])
        {
            case 'i': return int.Parse(text, CultureInfo.InvariantCulture);
            case 'f': return float.Parse(text, CultureInfo.InvariantCulture);
            case 'b': return text == "true";
            default: return text;
        }
    }

    void Obey(string[] words)
    {
        try
        {
            if (words[0] == "bundle")
            {
                player = null;
                bundle = Bundle.Load(File.ReadAllBytes(words[1]));
                Renew(0);
            }
            else if (player != null) { Play(words); }
        }
        catch (BundleException error) { Say("refused: " + error.Message); }
        catch (SaveException error) { Say("refused: " + error.Message); }
        catch (ArgumentException error) when (error.GetType() == typeof(ArgumentException)) { Say("error: " + error.Message); }
        Say("\u001e");
    }

    void Play(string[] words)
    {
        switch (words[0])
        {
            case "start":
                if (words.Length == 2) { player.Start(words[1]); }
                else { player.Start(words[1], words[2], Enumerable.Range(0, (words.Length - 3) / 2).Select(i => new Setting(words[3 + 2 * i], Typed(words[4 + 2 * i])))); }
                break;
            case "next": Show(player.Next()); break;
            case "run":
                for (int left = 100; left > 0 && Show(player.Next());) { left--; }
                break;
            case "choose": player.Choose(int.Parse(words[1])); break;
            case "set": player.Set(words[1], Typed(words[2])); break;
            case "save": output.Append(player.Save()); break;
            case "keep": kept = player.Save(); break;
            case "load": Load(words.Length > 1 ? File.ReadAllText(words[1]) : kept); break;
            case "restart": player.Start(restart ?? new Link(-1, -1)); break;
            case "list":
                foreach (Overridable each in bundle.ListOverridable(words[1]))
                {
                    Say(each.Name, each.Command, bundle.Spell(each.Type), each.IsRequired ? "required" : each.Value == null ? "varies" : bundle.Spell(each.Value.Value));
                }
                break;
            case "tour": Tour(ulong.Parse(words[1]), words[2]); break;
            default: throw new InvalidOperationException(words[0]);
        }
    }

    void Load(string json)
    {
        Loaded loaded = player.Load(json);
        restart = loaded.Restart;
        foreach (Loss loss in loaded.Losses) { Say("lost", (int)loss.What, loss.Name, loss.Message); }
    }

    void Renew(ulong seed)
    {
        player = new Player(bundle, seed);
        foreach (Signature function in bundle.Functions) { player.ProvideUntyped(function.Name, arguments => Values.ZeroOf(function.Result)); }
    }

    void Show(string kind, Line line) =>
        Say(kind, line.Id, line.Speaker ?? "-", line.ShownName, line.ByPlayer ? "player" : "", line.Direction, string.Concat(line.Tags.Select(tag => "#" + tag)), line.Text);

    /// <summary>Whether the story can go on unasked.</summary>
    bool Show(StoryEvent happened)
    {
        var command = happened as Command;
        var menu = happened as Menu;
        if (happened is Line) { Show("line", (Line)happened); }
        else if (command != null)
        {
            Say("command", command.Id, string.Concat(command.Tags.Select(tag => "#" + tag)), command.Name + string.Concat(command.Arguments.Select(value => " " + bundle.Spell(value))));
        }
        else if (menu != null)
        {
            foreach (Line option in menu.Options) { Show("option", option); }
            foreach (Line option in menu.Locked) { Show("locked", option); }
        }
        else { Say(happened is Ended ? "end" : "fault|" + ((Faulted)happened).Message); }
        return happened is Line || command != null;
    }

    void Checkpoint(string mode)
    {
        if (mode == "plain") { return; }
        string save = player.Save();
        byte[] bytes = Encoding.UTF8.GetBytes(save);
        Say("save", Crc32.Of(bytes, 0, bytes.Length, 0));
        if (mode != "reloads") { return; }
        Renew(1);
        Load(save);
    }

    void Tour(ulong seed, string mode)
    {
        Renew(seed);
        ulong turn = seed;
        Func<int, int> pick = count => (int)((turn = (turn * 75 + 74) % 65537) % (ulong)count);
        for (int run = 0; run < Math.Min(bundle.Entries.Count, 3) * 2; run++)
        {
            foreach (AnimatorRow animator in bundle.Animators)
            {
                player.ReportState(animator.Name, animator.States.Count == 0 ? 0 : animator.States[pick(animator.States.Count)].Hash);
            }
            string link = bundle.Entries[((int)seed + run / 2) % bundle.Entries.Count];
            if (run % 2 == 0) { player.Start(link); } else { player.Start(link, "key"); }
            Checkpoint(mode);
            for (int left = 25; left > 0 && player.IsRunning; left--)
            {
                StoryEvent happened = player.Next();
                Checkpoint(mode);
                if (mode == "reloads" && happened is Menu) { happened = player.Next(); }
                Show(happened);
                if (happened is Menu)
                {
                    player.Choose(pick(((Menu)happened).Options.Count));
                    Checkpoint(mode);
                }
            }
        }
    }
}
