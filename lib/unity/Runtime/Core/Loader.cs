// Bytes to Bundle. This only keeps reads inside the file; what the numbers point at is checked by Validator.
// Initialisers run in the order that they are written, which here is the order of the file.
using System.Collections.Generic;
using System.Linq;

namespace Plotc
{
    internal static class Loader
    {
        const string Magic = "PLOTB\r\n\u001a";
        const uint Version = 3;
        const int VersionAt = 8, FlagsAt = 12, ChecksumAt = 16, SizeAt = 20, SectionCountAt = 24, HeaderSize = 28;

        const int ActionMask = 0x000F, Once = 0x0010, Watched = 0x0020, NextFollows = 0x0040, HasNext = 0x0080,
            HasOther = 0x0100, HasSubject = 0x0200, HasText = 0x0400, HasGuard = 0x0800, HasOperands = 0x1000,
            HasAnnotation = 0x2000, HasOwnId = 0x4000, IdOfText = 0x8000;
        /// <summary>In place of a step's action, this says that a number with the wide action and the order follows.</summary>
        const int ExtendedAction = 15;
        const uint WideActionMask = 0x00FF, OrderMask = 0x0300;
        const int OrderShift = 8;

        public static Bundle Read(byte[] bytes)
        {
            CheckHeader(bytes);
            List<string> pool = Section(bytes, "POOL", null).Blob();
            var bundle = new Bundle();
            ReadDeclarations(Section(bytes, "DECL", pool), bundle);
            ReadGraphs(Section(bytes, "GRPH", pool), bundle);
            ReadTexts(Section(bytes, "TXID", pool), Section(bytes, "TEXT", pool), bundle);
            Reader code = Section(bytes, "CODE", pool);
            bundle.Code = code.Rows(() => ReadInstruction(code));
            ReadSteps(Section(bytes, "STEP", pool), bundle);
            ReadLocales(bytes, bundle);
            foreach (Reader additions in Sections(bytes, "MORE", 1, pool)) { ReadAdditions(additions, bundle); }
            return bundle;
        }

        static bool Holds(byte[] bytes, int at, string ascii)
        {
            for (int i = 0; i < ascii.Length; i++)
            {
                if (at + i >= bytes.Length || bytes[at + i] != ascii[i]) { return false; }
            }
            return true;
        }

        static uint WordAt(byte[] bytes, int at) => (uint)new Reader(bytes, at, bytes.Length).Fixed(4);

        static void CheckHeader(byte[] bytes)
        {
            if (!Holds(bytes, 0, Magic))
            {
                if (Holds(bytes, 0, "version https://git-lfs"))
                {
                    throw new BundleException("this is a Git LFS pointer, not the bundle itself; run `git lfs pull`");
                }
                throw Holds(bytes, 0, "PLOTB") && bytes.Length >= Magic.Length
                    ? Reader.Damaged("its first bytes were changed, as when a binary file is copied as text")
                    : new BundleException("this is not a plotc bundle");
            }
            if (bytes.Length < HeaderSize || bytes.Length < WordAt(bytes, SizeAt)) { throw Reader.Damaged("it is cut short"); }
            uint version = WordAt(bytes, VersionAt);
            if (version > Version)
            {
                throw new BundleException($"the bundle is in format {version}, newer than this version reads ({Version}); update plotc and its runtime");
            }
            uint checksum = Crc32.Of(bytes, SizeAt, bytes.Length, Crc32.Of(bytes, 0, ChecksumAt, 0));
            if (checksum != WordAt(bytes, ChecksumAt) || bytes.Length != WordAt(bytes, SizeAt) || version == 0)
            {
                throw Reader.Damaged("its checksum does not match");
            }
            if (WordAt(bytes, FlagsAt) != 0) { throw LacksFeature(); }
        }

        static BundleException LacksFeature() =>
            new BundleException("the bundle needs a feature that is newer than this version; update plotc and its runtime");

        /// <summary>The first sections that have the tag, up to `most` of them.</summary>
        static List<Reader> Sections(byte[] bytes, string tag, int most, List<string> pool = null)
        {
            var found = new List<Reader>();
            var table = new Reader(bytes, HeaderSize, bytes.Length);
            uint count = WordAt(bytes, SectionCountAt);
            ulong total = 0;
            for (int i = 0; i < count && found.Count < most; i++)
            {
                table.Fixed(4);
                ulong offset = table.Fixed(4), size = table.Fixed(4);
                bool isWanted = Holds(bytes, HeaderSize + 12 * i, tag);
                if (isWanted) { total += size; } // Sections that overlap could make a small file ask for much memory.
                if (offset + size > (ulong)bytes.Length || total > (ulong)bytes.Length) { throw Reader.Damaged("a section lies outside the file"); }
                if (isWanted) { found.Add(new Reader(bytes, (int)offset, (int)(offset + size), pool)); }
            }
            return found;
        }

        static Reader Section(byte[] bytes, string tag, List<string> pool)
        {
            List<Reader> found = Sections(bytes, tag, 1, pool);
            return found.Count > 0 ? found[0] : throw Reader.Damaged($"section {tag} is missing");
        }

        static List<Translation> ReadTranslations(Reader r)
        {
            int last = 0;
            List<Translation> rows = r.Rows(() => new Translation { Text = last = unchecked(last + r.Index()), Extra = r.Ref() });
            List<string> patterns = r.Blob();
            if (patterns.Count != rows.Count) { throw Reader.Damaged("the translations and their patterns differ in number"); }
            return rows.Zip(patterns, (row, pattern) => new Translation { Text = row.Text, Extra = row.Extra, Pattern = pattern }).ToList();
        }

        static void ReadLocales(byte[] bytes, Bundle bundle)
        {
            List<string> names = Sections(bytes, "LANG", 1).SelectMany(section => section.Blob()).DefaultIfEmpty("").ToList();
            bundle.SourceLocale = names[0];
            List<Reader> sections = Sections(bytes, "LOCL", names.Count);
            if (sections.Count != names.Count - 1) { throw Reader.Damaged("the locales and their names differ in number"); }
            bundle.LocaleRows = sections.Select((section, i) => new Locale { Name = names[i + 1], Translations = ReadTranslations(section) }).ToList();
        }

        static StoryType ReadType(Reader r)
        {
            var type = new StoryType { Kind = (Kind)r.Byte(), Which = r.Index() };
            uint ends = r.Number();
            if ((ends & 1) != 0) { type.Low = r.Double(); }
            if ((ends & 2) != 0) { type.High = r.Double(); }
            return type;
        }

        static Signature ReadSignature(Reader r) => new Signature
        {
            Name = r.Name(),
            BuiltIn = r.Bool(),
            Parameters = r.Rows(() => new Parameter { Name = r.Name(), Type = ReadType(r), Effect = (ActorEffect)r.Byte(), Exposed = r.Bool() }),
            Result = ReadType(r),
        };

        static AnimatorRow ReadAnimator(Reader r) => new AnimatorRow
        {
            Name = r.Name(),
            States = r.Rows(() => new AnimatorState { Path = r.Name(), Hash = r.Signed(), ParentHash = r.Signed() }),
            Drives = r.Rows(() => new Drive
            {
                Variable = r.Ref(),
                LayerHash = r.Signed(),
                Cases = r.Rows(() => new DriveCase { StateHash = r.Signed(), Value = r.Ref() }),
            }),
        };

        static void ReadDeclarations(Reader r, Bundle bundle)
        {
            bundle.Strings = r.Names();
            bundle.Enums = r.Rows(() => new EnumRow
            {
                Name = r.Name(),
                Cases = r.Rows(() => new EnumCase { Name = r.Name(), Number = r.Signed(), FormerNames = r.Names() }),
            });
            bundle.AssetTypes = r.Names();
            bundle.ActorNames = r.Names();
            bundle.Animators = r.Rows(() => ReadAnimator(r));
            bundle.Variables = r.Rows(() => new Variable
            {
                Name = r.Name(), Storage = (Storage)r.Byte(), Type = ReadType(r), Graph = r.Ref(), Value = r.Ref(), FormerNames = r.Names(),
            });
            bundle.Speakers = r.Rows(() => new Speaker { Name = r.Name(), IsPlayer = r.Bool(), ShownName = r.Ref() });
            bundle.Commands = r.Rows(() => ReadSignature(r));
            bundle.Functions = r.Rows(() => ReadSignature(r));
        }

        static void ReadGraphs(Reader r, Bundle bundle)
        {
            bundle.Graphs = r.Rows(() => new Graph { FirstNode = r.Ref(), StopNode = r.Ref() });
            bundle.Instances = r.Rows(() => new Instance
            {
                Name = r.Name(),
                Graph = r.Ref(),
                Overrides = r.Rows(() => new Override { Step = r.Ref(), Target = r.Index(), Value = r.Ref() }),
                FormerNames = r.Names(),
            });
            bundle.Nodes = r.Rows(() => new Node
            {
                Name = r.Name(), Graph = r.Ref(), FirstStep = r.Ref(), StopStep = r.Ref(), Tags = r.Names(), FormerNames = r.Names(),
            });
            bundle.Annotations = r.Rows(() => new Annotation { Direction = r.Ref(), Tags = r.Names(), FormerIds = r.Names() });
            bundle.EntryLinks = r.Rows(() =>
            {
                var link = new Link(r.Ref(), r.Ref());
                r.Bool(); // Whether it is started only once matters to the compiler alone.
                return link;
            });
        }

        static void ReadAdditions(Reader r, Bundle bundle)
        {
            bundle.Forms = r.Rows(() => new Form { Id = r.Id(), Number = r.Number(), Order = (Order)r.Byte(), Parts = r.Index(), FormerIds = r.Names() });
            bundle.Parameters = r.Rows(() => new OwnParameter
            {
                Name = r.Name(), Type = ReadType(r), Position = r.Index(), Default = r.Ref(), FormerNames = r.Names(),
            });
            ReadParameterLists(r, bundle.Nodes);
            ReadParameterLists(r, bundle.Variables);
        }

        static void ReadParameterLists<T>(Reader r, List<T> owners) where T : Callable
        {
            foreach (var list in r.Rows(() => new { Owner = r.Index(), First = r.Index(), Count = r.Index() }))
            {
                if (!Bundle.Has(owners, list.Owner)) { throw Reader.Damaged("parameters belong to nothing"); }
                owners[list.Owner].FirstParameter = list.First;
                owners[list.Owner].StopParameter = unchecked(list.First + list.Count);
            }
        }

        static void ReadTexts(Reader ids, Reader patterns, Bundle bundle)
        {
            int total = ids.Count();
            bundle.Texts = patterns.Blob().ConvertAll(pattern => new Text { Id = ids.Id(), Pattern = pattern, IsPlain = Pattern.IsPlain(pattern) });
            if (bundle.Texts.Count != total) { throw Reader.Damaged("the texts and their ids differ in number"); }
        }

        static Instruction ReadInstruction(Reader r)
        {
            var op = (Op)r.Byte();
            int stored = Operators.IsKnown(op) ? Operators.Of(op).Stored : 0;
            int a = op == Op.Float ? unchecked((int)r.Fixed(4)) : stored > 0 ? r.Signed() : 0;
            return new Instruction { Op = op, A = a, B = stored > 1 ? r.Signed() : 0 };
        }

        static void ReadExtendedAction(uint bits, Step step)
        {
            if ((bits & ~(WideActionMask | OrderMask)) != 0) { throw LacksFeature(); }
            step.Action = (Act)(bits & WideActionMask);
            if ((bits & OrderMask) != 0) { step.Subject = (int)(bits >> OrderShift); }
        }

        static void ReadSteps(Reader r, Bundle bundle)
        {
            int total = r.Count(), lastText = 0, lastCode = 0;
            bundle.Steps = new List<Step>();
            for (int here = 0; here < total; here++)
            {
                int bits = (int)r.Fixed(2);
                var step = new Step { Action = (Act)(bits & ActionMask), Once = (bits & Once) != 0, Watched = (bits & Watched) != 0 };
                if ((bits & ActionMask) == ExtendedAction) { ReadExtendedAction(r.Number(), step); }
                unchecked
                {
                    if ((bits & (NextFollows | HasNext)) != 0) { step.Next = here + ((bits & HasNext) != 0 ? r.Index() : 1); }
                    if ((bits & HasOther) != 0) { step.Other = here + r.Index(); }
                    if ((bits & HasSubject) != 0) { step.Subject = r.Index(); }
                    if ((bits & HasText) != 0) { step.Text = lastText += r.Signed(); }
                    if ((bits & HasGuard) != 0) { step.Guard = lastCode += r.Signed(); }
                    if ((bits & HasOperands) != 0) { step.Operands = lastCode += r.Signed(); }
                }
                if ((bits & HasAnnotation) != 0) { step.Annotation = r.Index(); }
                if ((bits & HasOwnId) != 0) { step.Id = r.Id(); }
                else if ((bits & IdOfText) != 0 && Bundle.Has(bundle.Texts, step.Text)) { step.Id = bundle.Texts[step.Text].Id; }
                bundle.Steps.Add(step);
            }
        }
    }

    /// <summary>The CRC-32 of zlib and PNG, which .NET Standard lacks.</summary>
    internal static class Crc32
    {
        static readonly uint[] Table = MakeTable();

        static uint[] MakeTable()
        {
            var table = new uint[256];
            for (uint i = 0; i < table.Length; i++)
            {
                table[i] = i;
                for (int bit = 0; bit < 8; bit++) { table[i] = (table[i] >> 1) ^ ((table[i] & 1) != 0 ? 0xEDB88320 : 0); }
            }
            return table;
        }

        public static uint Of(byte[] bytes, int start, int stop, uint soFar)
        {
            uint crc = ~soFar;
            for (int i = start; i < stop; i++) { crc = Table[(crc ^ bytes[i]) & 0xFF] ^ (crc >> 8); }
            return ~crc;
        }
    }
}
