// The editor's classes read plotc's JSON, and judge an override as a start would.
[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Plotc.Unity.Editor")]
