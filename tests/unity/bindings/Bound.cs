// A game that uses what `plotc bindings` writes for the stories in shop and inn.
using System;
using System.IO;
using System.Threading;
using System.Threading.Tasks;
using Plotc;

sealed class Bound : Shop.IGame, Inn.IGame
{
    readonly TaskCompletionSource<int> given = new TaskCompletionSource<int>();

    public async void Give(string item, int count, Shop.Mood mood, Vec3 at, Shop.Mood[] moods, Value who)
    {
        Console.WriteLine($"give {item} {count} {mood} {at} {string.Join("+", moods)} {who}");
        await given.Task;
    }

    public float Price(string item) => item.Length + 0.5f;
    public Shop.Mood Weather() => Shop.Mood.Calm;
    public Shop.Mood[] Missed(Shop.Mood[] moods) => new[] { moods[1] };
    public void Walk(string[] words) => Console.WriteLine("walk " + string.Join(",", words));
    public float Room(float value1) => value1;
    public Value IsFree() => true;

    static Director Open(string path)
    {
        var director = new Director(new Player(Bundle.Load(File.ReadAllBytes(path))));
        director.LineShown += line => Console.WriteLine(line.Text);
        director.Problem += Console.WriteLine;
        return director;
    }

    static void Main()
    {
        var game = new Bound();
        Director shop = Open("shop.plotb"), inn = Open("inn.plotb");
        var variables = new Shop.Variables(shop.Player);
        Shop.Game.Bind(shop, game);
        variables.GoldChanged += gold => Console.WriteLine($"gold {gold}");
        variables.MoodChanged += mood => Console.WriteLine($"mood {mood}");
        shop.Start(Shop.Entries.Shop);
        shop.Tick(0);
        shop.Tick(0);
        Console.WriteLine("waited");
        game.given.SetResult(0);
        while (shop.Waiting == null && shop.Player.IsRunning)
        {
            Thread.Yield(); // With no engine, the method ends on another thread.
            shop.Tick(0);
        }
        variables.Gold++;
        variables.IsLate = variables.Motto == "Mind the step";
        variables.Felt = new[] { Shop.Mood.Angry, Shop.Mood.Calm };
        Console.WriteLine($"{string.Join("+", variables.Felt)} {variables.IsLate}");

        Inn.Game.Bind(inn, game);
        inn.Start(Inn.Entries.Inn);
        inn.Tick(0);
        Console.WriteLine((int)new Inn.Variables(inn.Player).Nights);
    }
}
