// The editor's asset database, over the files in the working folder, and what it tells scripts.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEditor.AssetImporters;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor.AssetImporters
{
    [AttributeUsage(AttributeTargets.Class)]
    public sealed class ScriptedImporterAttribute : Attribute
    {
        public ScriptedImporterAttribute(int version, string ext) { Extension = "." + ext; }
        internal string Extension { get; }
    }

    public abstract class ScriptedImporter : Object
    {
        public abstract void OnImportAsset(AssetImportContext ctx);
    }

    public class AssetImportContext
    {
        public string assetPath { get; set; }
        public Object mainObject { get; private set; }
        public string Error { get; private set; }
        internal List<string> Inputs { get; } = new List<string>();

        public void AddObjectToAsset(string identifier, Object obj) { }
        public void SetMainObject(Object obj) => mainObject = obj;
        public void DependsOnSourceAsset(string path) => Inputs.Add(path);
        public void LogImportError(string msg, Object obj = null) => Debug.LogError(Error = msg, obj);
        public void LogImportWarning(string msg, Object obj = null) => Debug.LogWarning(msg, obj);
    }
}

namespace UnityEditor
{
    [Flags] public enum ImportAssetOptions { Default = 0, ForceUpdate = 1, ForceSynchronousImport = 8 }
    public class AssetPostprocessor { }

    /// <summary>A path serves as its own guid.</summary>
    public static class AssetDatabase
    {
        static readonly Dictionary<string, string> Contents = new Dictionary<string, string>();
        static readonly Dictionary<string, AssetImportContext> Imported = new Dictionary<string, AssetImportContext>();

        /// <summary>Where importers and postprocessors are looked for.</summary>
        public static Assembly Scripts { get; set; }
        public static int ScriptedImports { get; private set; }

        public static string[] FindAssets(string filter) => Imported.Where(pair => "t:" + pair.Value.mainObject?.GetType().Name == filter).Select(pair => pair.Key).ToArray();
        public static string GUIDToAssetPath(string guid) => guid;
        public static string GetAssetPath(Object assetObject) => Imported.FirstOrDefault(pair => assetObject != null && pair.Value.mainObject == assetObject).Key ?? "";
        public static string GenerateUniqueAssetPath(string path) => Directory.Exists(path) ? path + " 1" : path;
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object => Imported.TryGetValue(assetPath, out AssetImportContext found) ? found.mainObject as T : null;
        public static void ImportAsset(string path) => ImportAsset(path, ImportAssetOptions.Default);
        public static void ImportAsset(string path, ImportAssetOptions options) => Import(new[] { path }, Array.Empty<string>());

        /// <summary>Imports what has changed, and what depends on that.</summary>
        public static void Refresh()
        {
            string[] files = Directory.GetFiles("Assets", "*", SearchOption.AllDirectories), deleted = Contents.Keys.Except(files).ToArray();
            string[] changed = files.Where(path => !Contents.TryGetValue(path, out string text) || text != File.ReadAllText(path)).ToArray();
            Import(changed.Union(Imported.Keys.Where(path => Imported[path].Inputs.Intersect(changed.Concat(deleted)).Any())).Except(deleted).ToArray(), deleted);
        }

        static void Import(string[] paths, string[] deleted)
        {
            foreach (string path in deleted)
            {
                Contents.Remove(path);
                Imported.Remove(path);
            }
            Array.ForEach(paths, ImportOne);
            foreach (Type type in Scripts.GetTypes().Where(type => type.IsSubclassOf(typeof(AssetPostprocessor))))
            {
                type.GetMethod("OnPostprocessAllAssets", BindingFlags.NonPublic | BindingFlags.Static)
                    .Invoke(null, new object[] { paths, deleted, Array.Empty<string>(), Array.Empty<string>() });
            }
        }

        static void ImportOne(string path)
        {
            Contents[path] = File.ReadAllText(path);
            Type importer = Array.Find(Scripts.GetTypes(), type => type.GetCustomAttribute<ScriptedImporterAttribute>()?.Extension == Path.GetExtension(path));
            if (importer == null) { return; }
            var context = new AssetImportContext { assetPath = path };
            ((ScriptedImporter)Activator.CreateInstance(importer)).OnImportAsset(context);
            context.mainObject.name = Path.GetFileNameWithoutExtension(path);
            if (Imported.TryGetValue(path, out AssetImportContext earlier)) { context.mainObject.Identity = earlier.mainObject.Identity; }
            Imported[path] = context;
            ScriptedImports++;
        }
    }
}

namespace UnityEditor.Build.Reporting
{
    public sealed class BuildReport : Object { }
}

namespace UnityEditor.Build
{
    public interface IPreprocessBuildWithReport
    {
        int callbackOrder { get; }
        void OnPreprocessBuild(Reporting.BuildReport report);
    }

    public class BuildFailedException : Exception { public BuildFailedException(string message) : base(message) { } }
}

namespace UnityEditor.Animations
{
    public sealed class AnimatorState : Object { }
    public struct ChildAnimatorState { public AnimatorState state { get; set; } }
    public struct ChildAnimatorStateMachine { public AnimatorStateMachine stateMachine { get; set; } }
    public sealed class AnimatorController : RuntimeAnimatorController { public AnimatorControllerLayer[] layers { get; set; } }

    public sealed class AnimatorStateMachine : Object
    {
        public ChildAnimatorState[] states { get; set; } = Array.Empty<ChildAnimatorState>();
        public ChildAnimatorStateMachine[] stateMachines { get; set; } = Array.Empty<ChildAnimatorStateMachine>();
    }

    public sealed class AnimatorControllerLayer
    {
        public AnimatorStateMachine stateMachine { get; set; }
        public int syncedLayerIndex { get; set; } = -1;
    }
}
