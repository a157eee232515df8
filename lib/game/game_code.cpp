#include "game/game_code.hpp"

#include "base/line_index.hpp"
#include "game/csharp_file.hpp"
#include "system/parallel.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>

namespace plotc {
namespace {

using csharp::Method;
using csharp::Registration;
using csharp::Spelling;
using yarn::DefinedParameter;
using yarn::Definition;

struct ReadFile {
    CodeFile from;
    SourceFile source;
    std::optional<csharp::FileFacts> facts;
    std::string problem;
    FileId id = none<FileId>;
};

/// As much of a text as is known, from its start.
struct KnownText {
    std::string text;
    bool is_whole = true;
};

bool is_literal(const Spelling& spelling) {
    return spelling.parts.size() == 1 && spelling.parts.front().is == Spelling::Part::Is::Literal;
}

class CodeReader {
  public:
    CodeReader(const FileSystem& files, std::span<const CodeFile> paths, Sources& sources)
        : file_system_(files), sources_(sources) {
        std::ranges::transform(paths, std::back_inserter(files_), [](const CodeFile& path) { return ReadFile{path}; });
    }

    GameCode read() {
        read_files(csharp::may_concern_story);
        if (const std::set<std::string> names = names_from_elsewhere(); !names.empty()) {
            read_files([&](std::string_view text) {
                constexpr std::size_t most_searches = 32; // Past this, reading every file is the quicker way.
                return names.size() > most_searches ||
                       std::ranges::any_of(names, [&](const auto& name) { return text.find(name) != text.npos; });
            });
        }
        index_members();
        code_.host.knows_all_commands = code_.host.knows_all_functions = true;
        for (ReadFile& file : files_) {
            if (!file.problem.empty() && !file.from.is_borrowed) {
                code_.has_unread_file = true;
                code_.host.knows_all_commands = code_.host.knows_all_functions = false;
                code_.details.push_back(file.problem + ", so no command or function is reported as missing");
            }
            if (file.facts) {
                add_facts_of(file);
            }
        }
        add_passed_variables();
        for (ReadFile& file : files_) {
            if (file.id != none<FileId>) {
                sources_[file.id] = std::move(file.source);
            }
        }
        return std::move(code_);
    }

  private:
    template <class Member> using Index = std::multimap<std::string_view, std::pair<ReadFile*, const Member*>>;

    void read_files(const std::function<bool(std::string_view)>& is_wanted) {
        parallel_for(files_.size(), [&](std::size_t i) {
            if (ReadFile& file = files_[i]; !file.facts && file.problem.empty()) {
                try {
                    read_file(file, is_wanted);
                } catch (const Failure& failure) {
                    file.problem = failure.what();
                }
            }
        });
    }

    void read_file(ReadFile& file, const std::function<bool(std::string_view)>& is_wanted) const {
        SourceFile source = file_system_.read_source(file.from.path, file.from.path, Language::Other);
        // Comments in an old encoding are common, and do no harm. Only a file that stops short may hide something.
        if ((source.unreadable && source.unreadable->is_cut) || source.text.starts_with("version https://git-lfs")) {
            file.problem = file_system_.shown_path(file.from.path) + " cannot be read as text";
        } else if (is_wanted(source.text)) {
            source.unreadable.reset();
            file.source = std::move(source);
            file.facts = csharp::read_csharp(file.source);
            if (file.facts->is_unfinished) {
                file.problem = file_system_.shown_path(file.from.path) + " has a brace, comment or string with no end";
            }
        }
    }

    /// The constants, methods and properties that the files read so far use, and that others may declare or assign.
    std::set<std::string> names_from_elsewhere() {
        std::set<std::string> names;
        const auto add_constants = [&](const Spelling& spelling) {
            for (const Spelling::Part& part : spelling.parts) {
                if (part.is == Spelling::Part::Is::Constant && !part.owner.empty()) {
                    names.insert("class " + part.owner);
                }
            }
        };
        for (const ReadFile& file : files_) {
            if (!file.facts) {
                continue;
            }
            for (const Registration& registration : file.facts->registrations) {
                add_constants(registration.name);
                if (const std::vector<std::string>& chain = registration.chain;
                    chain.size() > 1 ||
                    (chain.size() == 1 && std::ranges::count(file.facts->methods, chain.back(), &Method::name) == 0)) {
                    names.insert(chain.back());
                }
            }
            for (const auto* calls : {&file.facts->sets, &file.facts->starts}) {
                for (const csharp::StoryCall& call : *calls) {
                    add_constants(call.argument);
                    if (calls == &file.facts->sets && !is_literal(call.argument) && mentions_storage(file)) {
                        names.insert("\""); // Any file may hold the names that are handed to it.
                    }
                    if (!call.property.empty()) {
                        names.insert("." + call.property);
                    }
                }
            }
        }
        return names;
    }

    void index_members() {
        for (ReadFile& file : files_) {
            if (!file.facts) {
                continue;
            }
            for (const Method& method : file.facts->methods) {
                methods_.emplace(method.name, std::pair(&file, &method));
            }
            for (const csharp::Constant& constant : file.facts->constants) {
                constants_.emplace(constant.name, std::pair(&file, &constant));
            }
            if (!file.from.is_borrowed && !file.facts->is_test) {
                code_.assigned_members.merge(file.facts->assigned_members);
                runners_.merge(file.facts->runners);
                code_.reads_start_node |= file.facts->reads_start_node;
            }
        }
    }

    Span span_in(ReadFile& file, Slice slice) {
        file.id = file.id == none<FileId> ? sources_.add({}) : file.id;
        return {file.id, slice};
    }

    /// One line is enough for each file, and keeps a file that is full of them from costing its square.
    void explain(const ReadFile& file, Slice slice, std::string_view what) {
        if (explained_.emplace(&file, what).second) {
            const std::uint32_t line = LineIndex(file.source.text).position_of(slice.begin, ColumnUnit::Bytes).line;
            code_.details.push_back(fmt::format("{}:{} {}", file_system_.shown_path(file.from.path), line + 1, what));
        }
    }

    KnownText value_of(const ReadFile& file, const std::string& owner, const Spelling::Part& part, int depth) {
        std::optional<KnownText> value;
        for (auto [row, end] = constants_.equal_range(part.text); row != end; ++row) {
            const auto& [home, constant] = row->second;
            if (part.owner.empty() ? home != &file && constant->owner != owner : constant->owner != part.owner) {
                continue;
            }
            const auto [known, is_new] = values_.try_emplace(constant, KnownText{"", false});
            if (is_new) {
                known->second = text_of(*home, constant->owner, constant->value, depth + 1);
            }
            if (value && value->text != known->second.text) {
                return {"", false};
            }
            value = known->second;
        }
        return value.value_or(KnownText{"", false});
    }

    KnownText text_of(const ReadFile& file, const std::string& owner, const Spelling& spelling, int depth = 0) {
        constexpr int deepest = 16;
        constexpr std::size_t longest = 1024;
        KnownText known{"", !spelling.parts.empty()};
        for (const Spelling::Part& part : spelling.parts) {
            if (!known.is_whole || part.is == Spelling::Part::Is::Computed || depth > deepest ||
                known.text.size() > longest) {
                return {known.text, false};
            }
            const KnownText more =
                part.is == Spelling::Part::Is::Literal ? KnownText{part.text} : value_of(file, owner, part, depth);
            known = {known.text + more.text, more.is_whole};
        }
        return known;
    }

    /// The methods that a method group may stand for: those of the class that it names, or else of its own class.
    std::vector<std::pair<ReadFile*, const Method*>> methods_of(const Registration& registration) const {
        std::vector<std::pair<ReadFile*, const Method*>> found;
        const std::vector<std::string>& chain = registration.chain;
        std::size_t looked_at = 0;
        for (auto [row, end] = methods_.equal_range(chain.empty() ? std::string_view() : chain.back()); row != end;
             ++row) {
            const Method& method = *row->second.second;
            if (constexpr std::size_t most_namesakes = 512; ++looked_at > most_namesakes) {
                return {};
            }
            const bool is_of_class = chain.size() == 1 ? method.owner == registration.owner
                                                       : std::count(chain.begin(), chain.end() - 1, method.owner) > 0;
            if (is_of_class && (!registration.types || registration.types->size() == method.parameters.size())) {
                found.push_back(row->second);
            }
        }
        return found;
    }

    static Definition with_method(Definition definition, const Registration& registration, const Method& method) {
        definition.parameters = method.parameters;
        definition.result = method.result != Kind::Unknown ? method.result : registration.result;
        if (registration.types && registration.types->size() == method.parameters.size()) {
            for (std::size_t i = 0; i < method.parameters.size(); ++i) {
                definition.parameters[i].kind = (*registration.types)[i].kind;
                definition.parameters[i].takes_rest = (*registration.types)[i].takes_rest;
            }
        }
        if (registration.is_attribute && !registration.is_function && !method.is_static) {
            definition.takes_object = true;
            definition.parameters.insert(definition.parameters.begin(), {"target"});
        }
        return definition;
    }

    void add_definitions(ReadFile& file, const Registration& registration, std::string name) {
        std::vector<Definition>& all =
            registration.is_function ? code_.host.defined.functions : code_.host.defined.commands;
        Definition definition{std::move(name), {}, registration.result, span_in(file, registration.name.slice)};
        definition.converts_values = !registration.is_attribute;
        if (registration.method && !registration.method->is_vague) {
            all.push_back(with_method(definition, registration, *registration.method));
            return;
        }
        const std::vector<std::pair<ReadFile*, const Method*>> methods = methods_of(registration);
        constexpr std::size_t most_overloads = 16;
        if (!methods.empty() && methods.size() <= most_overloads &&
            std::ranges::none_of(methods, [](const auto& one) { return one.second->is_vague; })) {
            for (const auto& [home, method] : methods) {
                definition.span = span_in(*home, method->slice);
                all.push_back(with_method(definition, registration, *method));
            }
            return;
        }
        // Defaults are the method's, so the types alone tell only how many words there can be at most.
        definition.is_vague = true;
        definition.parameters = registration.types.value_or(std::vector{DefinedParameter{.takes_rest = true}});
        for (DefinedParameter& parameter : definition.parameters) {
            parameter.default_value = "null";
        }
        all.push_back(std::move(definition));
    }

    void add_facts_of(ReadFile& file) {
        const bool is_games_own = !file.from.is_borrowed && !file.facts->is_test;
        for (const Registration& registration : file.facts->registrations) {
            if (KnownText name = text_of(file, registration.owner, registration.name); name.is_whole) {
                code_.defines_anything |= is_games_own;
                add_definitions(file, registration, std::move(name.text));
            } else if (is_games_own) {
                (registration.is_function ? code_.host.knows_all_functions : code_.host.knows_all_commands) = false;
                explain(file, registration.name.slice,
                        registration.is_function ? "computes a function's name, so none is reported as missing"
                                                 : "computes a command's name, so none is reported as missing");
            }
        }
        if (!is_games_own) {
            return;
        }
        if (file.facts->catch_all) {
            code_.host.knows_all_commands = false;
            explain(file, *file.facts->catch_all, "takes any command, so none is reported as missing");
        }
        std::ranges::for_each(file.facts->sets, [&](const csharp::StoryCall& call) { add_set(file, call); });
        for (const csharp::StoryCall& call : file.facts->starts) {
            if (KnownText title = text_of(file, call.owner, call.argument); title.is_whole && !title.text.empty()) {
                // Another class may have a method of this name, which takes something other than a title.
                const bool is_certain = call.receiver == "DialogueRunner" || runners_.contains(call.receiver) ||
                                        (call.is_receiver_alone && !methods_.contains("StartDialogue"));
                code_.starts.push_back({std::move(title.text), span_in(file, call.argument.slice), is_certain});
            }
        }
    }

    void add_set(const ReadFile& file, const csharp::StoryCall& call) {
        const KnownText name = text_of(file, call.owner, call.argument);
        if (name.text.starts_with('$') && name.text.size() > 1) {
            if (call.property.empty() || code_.assigned_members.contains(call.property)) {
                (name.is_whole ? code_.host.set_variables : code_.host.set_prefixes).push_back(name.text.substr(1));
            }
        } else if (!name.is_whole && mentions_storage(file)) {
            sets_computed_names_ = true;
            adds_dollar_ |= name.text == "$";
            explain(file, call.argument.slice,
                    "sets a variable whose name is computed, so each `\"$name\"` in the C# is taken to be set");
        }
    }

    /// Many of Unity's and .NET's classes have a `SetValue` too.
    bool mentions_storage(const ReadFile& file) {
        const auto [known, is_new] = mentions_storage_.try_emplace(&file);
        const std::string& text = file.source.text;
        return known->second =
                   is_new ? text.find("ariableStorage") != text.npos || text.find("Yarn") != text.npos : known->second;
    }

    /// A game that sets variables through a method of its own has their names wherever it calls that.
    void add_passed_variables() {
        for (const ReadFile& file : files_) {
            if (!sets_computed_names_ || !file.facts || file.from.is_borrowed || file.facts->is_test) {
                continue;
            }
            for (const auto& [text, is_whole] : file.facts->name_literals) {
                if (text.starts_with('$') ? text.size() > 1 : adds_dollar_) {
                    (is_whole ? code_.host.set_variables : code_.host.set_prefixes)
                        .push_back(text.substr(text.starts_with('$') ? 1 : 0));
                }
            }
        }
    }

    const FileSystem& file_system_;
    Sources& sources_;
    std::vector<ReadFile> files_;
    Index<Method> methods_;
    Index<csharp::Constant> constants_;
    std::map<const csharp::Constant*, KnownText> values_;
    std::map<const ReadFile*, bool> mentions_storage_;
    std::set<std::pair<const ReadFile*, std::string_view>> explained_;
    bool sets_computed_names_ = false;
    bool adds_dollar_ = false; ///< So a name may be written without it.
    std::set<std::string, std::less<>> runners_;
    GameCode code_;
};

} // namespace

GameCode read_game_code(const FileSystem& files, std::span<const CodeFile> paths, Sources& sources) {
    return CodeReader(files, paths, sources).read();
}

} // namespace plotc
