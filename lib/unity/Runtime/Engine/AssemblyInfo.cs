// The editor makes story assets, and gives components what only it can know.
[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Plotc.Unity.Editor")]
