# Installs plotc on Windows from a release: install.ps1 FROM [FOLDER]
# FROM is the address or the folder that holds SHA256SUMS and the archive. It works in Windows PowerShell 5.1 and later.
param(
    [Parameter(Mandatory = $true)] [string] $From,
    [string] $Folder = [IO.Path]::Combine([Environment]::GetFolderPath('LocalApplicationData'), 'Programs', 'plotc')
)

# All the work is in a function that the last lines call, so a download of this script that is cut short does nothing.
function Install-Plotc([string] $Scratch) {
    $ErrorActionPreference = 'Stop'
    $ProgressPreference = 'SilentlyContinue' # The progress bar makes a download many times slower.
    $release = $From.TrimEnd('/', '\')

    function Get-ReleaseFile([string] $Name) {
        $path = Join-Path $Scratch $Name
        try {
            if ($release -match '^https?://') {
                Invoke-WebRequest -UseBasicParsing -Uri "$release/$Name" -OutFile $path
            } else {
                Copy-Item -LiteralPath (Join-Path $release $Name) -Destination $path
            }
        } catch {
            throw "cannot get $release/$Name, so nothing was installed: $($_.Exception.Message)"
        }
        $path
    }

    $pattern = '^[0-9a-f]{64}  plotc-[0-9A-Za-z.+-]+-windows-x64\.zip$'
    $listed = @(Get-Content -LiteralPath (Get-ReleaseFile 'SHA256SUMS') | Where-Object { $_ -cmatch $pattern })
    if ($listed.Count -ne 1) {
        throw "$release/SHA256SUMS does not list one archive for Windows, so nothing was installed"
    }
    $checksum, $name = $listed[0] -split '  '
    $archive = Get-ReleaseFile $name
    if ((Get-FileHash -Algorithm SHA256 -LiteralPath $archive).Hash -ne $checksum) {
        throw "$release/$name does not match its checksum, so nothing was installed; download it again"
    }
    Add-Type -AssemblyName System.IO.Compression.FileSystem
    [IO.Compression.ZipFile]::ExtractToDirectory($archive, $Scratch)

    # The program is renamed into place last, so that there is never half of one.
    $unpacked = Join-Path $Scratch ([IO.Path]::GetFileNameWithoutExtension($name))
    $target = $ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath($Folder)
    $program = Join-Path $target 'plotc.exe'
    try {
        [IO.File]::Move((Join-Path $unpacked 'plotc.exe'), (Join-Path $unpacked 'plotc.exe.tmp'))
        foreach ($file in [IO.Directory]::GetFiles($unpacked, '*', 'AllDirectories')) {
            $copy = $target + $file.Substring($unpacked.Length)
            [void] [IO.Directory]::CreateDirectory([IO.Path]::GetDirectoryName($copy))
            [IO.File]::Copy($file, $copy, $true)
        }
        if ([IO.File]::Exists($program)) {
            [IO.File]::Replace("$program.tmp", $program, [NullString]::Value)
        } else {
            [IO.File]::Move("$program.tmp", $program)
        }
    } catch {
        throw "cannot write to $target; close plotc if it is running, or name another folder: $($_.Exception.Message)"
    }
    "Installed plotc in $target"

    if ($env:OS -eq 'Windows_NT' -and $target -notin ($env:Path -split ';')) {
        # The PATH is read as it is stored, since writing it back expanded would freeze each %NAME% in it.
        $stored = (Get-Item 'HKCU:\Environment').GetValue('Path', '', 'DoNotExpandEnvironmentNames')
        if ($target -notin ($stored -split ';')) {
            Set-ItemProperty 'HKCU:\Environment' -Name Path -Type ExpandString -Value "$stored;$target".TrimStart(';')
            # Any change that is made this way tells the open programs to read the environment again.
            [Environment]::SetEnvironmentVariable('PLOTC_INSTALLING', [NullString]::Value, 'User')
        }
        $env:Path += ";$target"
        'That folder is now on your PATH. Try: plotc init my-story'
    }
}

$scratch = [IO.Directory]::CreateDirectory([IO.Path]::Combine([IO.Path]::GetTempPath(), [IO.Path]::GetRandomFileName()))
try {
    Install-Plotc $scratch.FullName
} finally {
    $scratch.Delete($true)
}
