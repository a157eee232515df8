// As play.cpp, and then it prints the bytes that playing allocated.
using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using Plotc;

static class Play
{
    static void Main(string[] arguments)
    {
        var player = new Player(Bundle.Load(File.ReadAllBytes(arguments[0])));
        GC.Collect();
        long lines = 0, bytes = GC.GetAllocatedBytesForCurrentThread();
        Stopwatch clock = Stopwatch.StartNew();
        for (int turn = 1, choices = int.Parse(arguments[1], CultureInfo.InvariantCulture); choices > 0;)
        {
            StoryEvent happened = player.Next();
            if (happened is Line) { lines++; }
            else if (happened is Menu menu)
            {
                turn = (turn * 75 + 74) % 65537;
                player.Choose(turn % menu.Options.Count);
                choices--;
            }
            else if (!player.IsRunning) { player.Start("part0"); }
        }
        Console.WriteLine(FormattableString.Invariant($"{lines} {clock.Elapsed.TotalSeconds} {GC.GetAllocatedBytesForCurrentThread() - bytes}"));
    }
}
