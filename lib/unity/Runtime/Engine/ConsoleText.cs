namespace Plotc.Unity
{
    internal static class ConsoleText
    {
        /// <summary>Unity's console reads `&lt;b&gt;` and the like as markup, and has no way to escape it but an invisible space.</summary>
        public static string Plain(string text) => text.Replace("<", "<\u200B");
    }
}
