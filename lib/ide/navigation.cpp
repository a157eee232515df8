#include "ide/navigation.hpp"

#include "edit/uses.hpp"
#include "ide/mentions.hpp"
#include "project/assets.hpp"
#include "system/glob.hpp"

namespace plotc::ide {
namespace {

/// The lines of scripts and tests that have `text` in them.
std::vector<Span> lines_holding(const Compilation& compilation, std::string_view text) {
    std::vector<Span> lines;
    const Project& project = compilation.project;
    for (const FileId id : project.files.ids()) {
        const SourceFile& file = project.sources[id];
        if (text.empty() || project.files[id].is_generated ||
            (file.language == Language::Other && !project.files[id].is_test)) {
            continue;
        }
        for (std::size_t at = file.text.find(text); at != std::string::npos;
             at = file.text.find(text, lines.back().end)) {
            lines.emplace_back(id, file.line_at(static_cast<std::uint32_t>(at)));
        }
    }
    return lines;
}

/// The lines of which the compiler may not have read all.
std::vector<Span> lines_with_errors(const Compilation& compilation) {
    std::vector<Span> lines;
    for (const Finding& finding : compilation.findings) {
        const Span span = finding.diagnostic.span;
        if (finding.severity == Severity::Error && is_written_file(compilation, span.file)) {
            lines.emplace_back(span.file,
                               whole_lines(compilation.project.sources[span.file], {span.begin, span.begin}));
        }
    }
    std::ranges::sort(lines);
    lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
    return lines;
}

/// lib/edit has symbols also for the actors and the Yarn commands that nothing declares.
std::optional<Symbol> symbol_of_mention(const Compilation& compilation, const Mention& mention) {
    const bool is_actor = mention.is == Mention::Is::CreatedActor;
    if (!is_actor && mention.is != Mention::Is::GameCommand) {
        return mention.is == Mention::Is::Symbol ? std::optional(mention.symbol) : std::nullopt;
    }
    const Bundle& bundle = compilation.story.bundle;
    const UndeclaredNames undeclared = undeclared_names(compilation);
    const std::optional<std::uint32_t> index = (is_actor ? undeclared.actors : undeclared.commands).find(mention.name);
    const auto first = static_cast<std::uint32_t>(is_actor ? bundle.actors.size() : bundle.commands.size());
    return index ? std::optional(Symbol{mention.symbol.is, first + *index}) : std::nullopt;
}

std::vector<Reference> uses_of_mention(const Compilation& compilation, const Mention& mention) {
    const std::optional<Symbol> symbol = symbol_of_mention(compilation, mention);
    std::vector<Reference> uses = symbol ? uses_of(compilation, *symbol) : std::vector<Reference>();
    // A state is written as any tail of its path, and a clip under its state as `/Clip`.
    const std::size_t tail = mention.is == Mention::Is::State ? mention.name.find_last_of("./") + 1 : 0;
    const std::vector<Span> lines = symbol ? lines_with_errors(compilation)
                                           : lines_holding(compilation, std::string_view(mention.name).substr(tail));
    for (const Mention& other : mentions_in(compilation, lines)) {
        if (other.means_the_same_as(mention)) {
            uses.push_back(other.as_reference());
        }
    }
    uses.push_back(mention.as_reference());
    for (Reference& use : uses) {
        use.span = written_span(compilation.project, use.span);
    }
    std::ranges::stable_sort(uses, {}, &Reference::span);
    const auto is_same_place = [](const Reference& one, const Reference& other) { return one.span == other.span; };
    uses.erase(std::unique(uses.begin(), uses.end(), is_same_place), uses.end());
    return uses;
}

class DestinationFinder {
  public:
    DestinationFinder(const Compilation& compilation, const Mention& mention)
        : compilation_(compilation), project_(compilation.project), story_(compilation.story), mention_(mention),
          symbol_(mention.symbol) {}

    std::vector<Destination> run() {
        switch (mention_.is) {
        case Mention::Is::Symbol: add_symbol(); break;
        case Mention::Is::GameCommand: add_definitions(mention_.name, false); break;
        case Mention::Is::Asset: add_assets(); break;
        case Mention::Is::Controller: add_controller(); break;
        case Mention::Is::State: add_state(); break;
        case Mention::Is::GameParameter:
        case Mention::Is::CreatedActor: add_declarations(uses_of_mention(compilation_, mention_)); break;
        case Mention::Is::BuiltIn: break;
        }
        // From a declaration, the way leads on to what the game has for it.
        if (found_.size() > 1 && symbol_.is != Symbol::Is::Node) {
            std::erase_if(found_, [&](const Destination& one) { return one.span == mention_.span; });
        }
        return std::move(found_);
    }

  private:
    void add(Span span) {
        span = written_span(project_, span);
        if (span.exists() && std::ranges::find(found_, span, &Destination::span) == found_.end()) {
            found_.push_back({span});
        }
    }

    void add_declarations(const std::vector<Reference>& references) {
        for (const Reference& reference : references) {
            if (reference.role == NameRole::Declares && reference.is == symbol_.is &&
                (mention_.is != Mention::Is::Symbol || reference.index == symbol_.index)) {
                add(reference.span);
            }
        }
    }

    /// A .ysls.json only lists what the C# has, so it is where to go only if there is no C#.
    void add_definitions(std::string_view name, bool is_function) {
        const std::vector<const yarn::Definition*> all = definitions_named(compilation_, name, is_function);
        const auto is_code = [&](const yarn::Definition* one) {
            return one->span.exists() && file_extension(project_.files[one->span.file].path) == ".cs";
        };
        const bool has_code = std::ranges::any_of(all, is_code);
        for (const yarn::Definition* definition : all) {
            if (!has_code || is_code(definition)) {
                add(definition->span);
            }
        }
    }

    void add_symbol() {
        const Span declared = story_.declared_at(symbol_.is, symbol_.index);
        if (symbol_.is == Symbol::Is::Command || symbol_.is == Symbol::Is::Function) {
            add(declared);
            add_definitions(story_.name_of(symbol_), symbol_.is == Symbol::Is::Function);
            return;
        }
        add_declarations(story_.references);
        if (symbol_.is == Symbol::Is::Animator && mention_.role == NameRole::Declares) {
            add_controller();
        }
        if (!found_.empty() || !declared.exists()) {
            return;
        }
        // A graph with no `dialogue` line starts at its root. All else here is Yarn's, and declared by its first use.
        const Ast* ast = symbol_.is == Symbol::Is::Instance ? tree_of(compilation_, declared.file) : nullptr;
        const bool has_sign = project_.sources[declared.file].view(declared.slice()).starts_with('$');
        add({declared.file, ast != nullptr && !ast->nodes.empty()
                                ? ast->nodes.front().name
                                : Slice{declared.begin + (has_sign ? 1 : 0), declared.end}});
    }

    FileId home() const { return story_.declared_at(symbol_.is, symbol_.index).file; }
    std::string folder() const { return parent_path(project_.files[home()].path); }

    void add_controller() {
        const Declaration* animator = declaration_of(compilation_, symbol_);
        if (animator != nullptr && animator->has_target) {
            std::string path = join_path(folder(), project_.sources[home()].view(animator->target));
            if (project_.file_system->kind_of(path) == FileKind::File) {
                found_.push_back({{}, std::move(path)});
            }
        }
    }

    void add_state() {
        add_controller();
        if (const Declaration* animator = declaration_of(compilation_, symbol_)) {
            const auto states = written_states(project_.sources[home()], *tree_of(compilation_, home()), *animator);
            // A state may be written only together with a clip, as `Move/Run`.
            for (const auto& [path, slice] : states) {
                if (found_.empty() && (path == mention_.name || path.starts_with(mention_.name + "/"))) {
                    add({home(), slice});
                }
            }
        }
    }

    void add_assets() {
        const Declaration* assets = declaration_of(compilation_, symbol_);
        if (assets == nullptr) {
            return;
        }
        const std::string_view pattern = project_.sources[home()].view(assets->target);
        Listing listing;
        Glob(folder(), pattern)
            .find(
                *project_.file_system, [](const std::string&) { return true; }, listing);
        std::ranges::sort(listing.files);
        for (std::string& path : listing.files) {
            if (normal_name(file_stem(path)) == mention_.name &&
                (!path.ends_with(".meta") || pattern.ends_with(".meta"))) {
                found_.push_back({{}, std::move(path)});
            }
        }
    }

    const Compilation& compilation_;
    const Project& project_;
    const Story& story_;
    const Mention& mention_;
    Symbol symbol_;
    std::vector<Destination> found_;
};

} // namespace

std::optional<Reference> symbol_at(const Compilation& compilation, FileId file, std::uint32_t offset) {
    const std::optional<Mention> mention = mention_at(compilation, file, offset);
    if (!mention) {
        return std::nullopt;
    }
    const std::optional<Symbol> symbol = symbol_of_mention(compilation, *mention);
    return symbol ? std::optional(Reference{symbol->is, mention->role, symbol->index, mention->span}) : std::nullopt;
}

DefinitionAnswer definition_at(const Compilation& compilation, FileId file, std::uint32_t offset) {
    const std::optional<Mention> mention = mention_at(compilation, file, offset);
    if (!mention) {
        return {};
    }
    try {
        return {mention->span.slice(), DestinationFinder(compilation, *mention).run()};
    } catch (const Failure&) {
        return {mention->span.slice()}; // A folder of assets can no longer be read, which the next compile will say.
    }
}

std::vector<Reference> references_at(const Compilation& compilation, FileId file, std::uint32_t offset) {
    const std::optional<Mention> mention = mention_at(compilation, file, offset);
    return mention ? uses_of_mention(compilation, *mention) : std::vector<Reference>();
}

} // namespace plotc::ide
