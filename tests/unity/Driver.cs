// Drives the C# runtime from a file of commands, as tests/unit/runtime_driver.cpp drives the C++ one.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;
using Plotc;

sealed class Driver
{
    readonly StringBuilder output = new StringBuilder();
    readonly Dictionary<string, Bark> barks = new Dictionary<string, Bark>();
    Bundle bundle;
    Player player;
    Link? restart;
    string kept, tourLocale = "";
    StoryEvent shown;
    Saliency saliency;
    bool showsDetails;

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
        string text = word.Substring(2).Replace('\v', '\t');
        switch (word[0])
        {
            case 'i': return int.Parse(text, CultureInfo.InvariantCulture);
            case 'f': return float.Parse(text, CultureInfo.InvariantCulture);
            case 'x': return FloatText.FromBits(unchecked((int)uint.Parse(text, CultureInfo.InvariantCulture)));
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
            else if (words[0] == "plurals") { Plurals(words); }
            else if (words[0] == "operators") { ListOperators(); }
            else if (words[0] == "details") { showsDetails = true; }
            else if (player != null) { Play(words); }
        }
        catch (BundleException error) { Say("refused: " + error.Message); }
        catch (SaveException error) { Say("refused: " + error.Message); }
        catch (ArgumentException error) when (error.GetType() == typeof(ArgumentException)) { Say("error: " + error.Message); }
        Say("\u001e");
    }

    void ListOperators()
    {
        for (Op op = 0; Operators.IsKnown(op); op++) { Say((int)op, op, (int)Operators.Of(op).Is, Operators.Of(op).Stored, Operators.Of(op).Arity); }
        for (YarnOp op = 0; Operators.IsKnown(op); op++) { Say((int)op, op, (int)Operators.Of(op).Is, 0, Operators.Of(op).Arity); }
    }

    void Plurals(string[] words)
    {
        foreach (bool isOrdinal in new[] { false, true })
        {
            Say(string.Concat(Languages.PluralsOf(words[1], isOrdinal).Select(category => (int)category)),
                string.Concat(words.Skip(2).Select(number => (int)Languages.PluralOf(words[1], number, isOrdinal))));
        }
    }

    void Fill(string[] words)
    {
        try { Say(Pattern.Fill(bundle, words[2], words.Skip(3).Select(Typed).ToArray(), words[1])); }
        catch (FaultException fault) { Say("fault", fault.Message); }
    }

    /// <summary>`how` is `assert`, `sum`, or the value to give.</summary>
    static Value Answer(string how, Value[] arguments)
    {
        if (how == "assert") { return arguments[0].AsBool ? true : throw new FaultException("the assertion fails"); }
        return how == "sum" ? (Value)arguments.Sum(each => each.AsFloat) : Typed(how);
    }

    void Select(int position)
    {
        int index = (shown as Menu)?.Options.ToList().FindIndex(option => option.Position == position) ?? -1;
        player.Choose(index >= 0 ? index : throw new ArgumentException("no open option is there"));
    }

    void Play(string[] words)
    {
        switch (words[0])
        {
            case "start":
                if (words.Length == 2) { player.Start(words[1]); }
                else { player.Start(words[1], words[2], Enumerable.Range(0, (words.Length - 3) / 2).Select(i => new Setting(words[3 + 2 * i], Typed(words[4 + 2 * i])))); }
                break;
            case "enter":
                Value[] arguments = words.Skip(3).Select(Typed).ToArray();
                if (words[2] == "-") { player.StartWith(words[1], arguments); } else { player.Start(words[1], words[2], null, arguments); }
                break;
            case "next": Show(player.Next()); break;
            case "run":
                for (int left = 100; left > 0 && Show(player.Next());) { left--; }
                break;
            case "choose": player.Choose(int.Parse(words[1], CultureInfo.InvariantCulture)); break;
            case "select": Select(int.Parse(words[1], CultureInfo.InvariantCulture)); break;
            case "saliency": player.Saliency = saliency = (Saliency)int.Parse(words[1], CultureInfo.InvariantCulture); break;
            case "provide": player.ProvideUntyped(words[1], given => Answer(words[2], given)); break;
            case "set": player.Set(words[1], Typed(words[2])); break;
            case "locale": Say(player.SetLocale(words[1]) ? "found" : "lacking", player.Locale); break;
            case "locales": player.Locales.ToList().ForEach(name => Say(name)); break;
            case "again": Show(player.Translate(shown)); break;
            case "language": Say(((Line)shown).Locale); break;
            case "text": Say(player.GetText(words[1])); break;
            case "fill": Fill(words); break;
            case "save": output.Append(player.Save()); break;
            case "keep": kept = player.Save(); break;
            case "load": Load(words.Length > 1 ? File.ReadAllText(words[1]) : kept); break;
            case "keep-line": output.Append(kept = player.SaveOnLine()); break;
            case "bark": barks[words[1]] = player.StartBark(words[2], words.Length > 3 ? words[3] : null); break;
            case "hear": Show(player.Next(barks[words[1]])); break;
            case "skip":
                if (words.Length > 1) { player.SkipPlay(); } else { player.Skip(); }
                break;
            case "skipping": Say(player.IsSkipping ? "skipping" : "playing"); break;
            case "watch": player.VariableChanged += (name, value) => Say("changed", name + "=" + bundle.Spell(value)); break;
            case "state": player.ReportState(words[1], int.Parse(words[2], CultureInfo.InvariantCulture)); break;
            case "restart": player.Start(restart ?? new Link(-1, -1)); break;
            case "list":
                foreach (Overridable each in bundle.ListOverridable(words[1]))
                {
                    Say(each.Name, each.Command, bundle.Spell(each.Type), each.IsRequired ? "required" : each.Value == null ? "varies" : bundle.Spell(each.Value.Value));
                }
                break;
            case "tour":
                tourLocale = words.Length > 3 ? words[3] : "";
                Tour(ulong.Parse(words[1], CultureInfo.InvariantCulture), words[2]);
                break;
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
        player = new Player(bundle, seed) { Saliency = saliency };
        player.SetLocale(tourLocale);
        foreach (Signature function in bundle.Functions) { player.ProvideUntyped(function.Name, arguments => Values.ZeroOf(function.Result)); }
    }

    void Show(string kind, Line line)
    {
        Say(kind, line.Id, line.Speaker ?? "-", line.ShownName, line.ByPlayer ? "player" : "", line.Direction, string.Concat(line.Tags.Select(tag => "#" + tag)), line.Text);
        if (!showsDetails) { return; }
        if (kind != "line") { Say("position", line.Position); }
        foreach (Marker mark in line.Marks)
        {
            Say("mark", mark.Name + string.Concat(mark.Properties.Select(pair => $" {pair.Key}={pair.Value}")), line.Text.Substring(0, mark.Start), line.Text.Substring(mark.Start, mark.Length));
        }
    }

    /// <summary>Whether the story can go on unasked.</summary>
    bool Show(StoryEvent happened)
    {
        shown = happened;
        var command = happened as Command;
        var menu = happened as Menu;
        if (happened is Line) { Show("line", (Line)happened); }
        else if (command != null)
        {
            Say("command", command.Id, string.Concat(command.Tags.Select(tag => "#" + tag)), command.Name + string.Concat(command.Arguments.Select(value => " " + bundle.Spell(value))));
            if (showsDetails && !string.IsNullOrEmpty(command.Text))
            {
                Say("whole", command.Text);
                Say("words", command.Name + string.Concat(command.Arguments.Select(word => "|" + word.AsString)));
            }
        }
        else if (menu != null)
        {
            foreach (Line option in menu.Options) { Show("option", option); }
            foreach (Line option in menu.Locked) { Show(option.Spent ? "spent" : "locked", option); }
        }
        else { Say(happened is Ended ? "end" : "fault|" + ((Faulted)happened).Message); }
        return happened is Line || command != null;
    }

    void Checkpoint(string mode)
    {
        if (mode == "plain") { return; }
        string save = mode == "lines" ? player.SaveOnLine() : player.Save();
        byte[] bytes = Encoding.UTF8.GetBytes(save);
        Say("save", Crc32.Of(bytes, 0, bytes.Length, 0));
        if (mode == "saves") { return; }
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
                if (happened is Menu ? mode == "reloads" || mode == "lines" : mode == "lines" && happened is Line) { happened = player.Next(); }
                Show(happened);
                if ((happened as Menu)?.Options.Count > 0)
                {
                    player.Choose(pick(((Menu)happened).Options.Count));
                    Checkpoint(mode);
                }
            }
        }
    }
}
