#include "ide/surroundings.hpp"

#include "ide/drift.hpp"

namespace plotc::ide::typing {
namespace {

bool is_line_end(char c) { return c == '\n' || c == '\r'; }

Section first_section_of(const Project& project, const Buffer& buffer) {
    const bool is_known = project.files.contains(buffer.file);
    if (is_known ? project.files[buffer.file].is_test : is_test_name(buffer.path)) {
        return Section::Test;
    }
    switch (is_known ? project.sources[buffer.file].language : language_of(buffer.path).value_or(Language::Other)) {
    case Language::Dialogue: return Section::Declarations;
    case Language::Plot: return Section::Cutscene;
    case Language::Yarn: return Section::YarnHeader;
    case Language::Other: break;
    }
    return Section::Nowhere;
}

/// Makes the nearest line that passes `test` the heading.
template <class Test> bool find_heading(Surroundings& around, std::string_view earlier, Test test) {
    for (std::string_view rest = earlier; !rest.empty();) {
        const std::size_t end = rest.size();
        if (const std::string_view line = pop_last_line(rest); test(line)) {
            around.heading = content_of(line);
            around.above = earlier.substr(end);
            return true;
        }
    }
    around.above = earlier;
    return false;
}

std::vector<GivenName> given_names(const Surroundings& around, std::string_view list) {
    std::vector<GivenName> found;
    for (const std::string_view written : split_list(list)) {
        if (const std::size_t colon = written.find(':'); colon != std::string_view::npos) {
            found.push_back({trim(written.substr(0, colon)), written, around.type_spelt(written.substr(colon + 1))});
        }
    }
    return found;
}

void look_around_dialogue(Surroundings& around, std::string_view earlier) {
    if (find_heading(around, earlier, [](std::string_view line) { return content_of(line).starts_with("=="); })) {
        around.section = Section::Node;
        const std::string_view name = name_in_header(around.heading);
        const std::string_view rest =
            trim(around.heading.substr(static_cast<std::size_t>(name.data() - around.heading.data()) + name.size()));
        if (rest.starts_with('(')) {
            around.parameters = given_names(around, rest.substr(1));
        }
    } else if (!indentation_of(around.before).empty()) {
        find_heading(around, earlier,
                     [](std::string_view line) { return indentation_of(line).empty() && !content_of(line).empty(); });
    } else if (const std::size_t open = around.before.find('(');
               around.before.starts_with("let ") && open < around.before.find('=')) {
        around.parameters = given_names(around, around.before.substr(open + 1));
    }
}

/// A test is in the graph that it last started, or else in the only one that has nodes.
void look_around_test(Surroundings& around, std::string_view earlier) {
    find_heading(around, earlier, [](std::string_view line) { return content_of(line).starts_with("test "); });
    for (std::string_view rest = around.above; !rest.empty();) {
        if (const std::string_view line = content_of(pop_last_line(rest)); line.starts_with("start ")) {
            const NodeId node = around.find_node(take_while(trim(line.substr(6)), is_link_part));
            if (node != none<NodeId> && !around.bundle.is_in_yarn(node)) {
                around.graph = around.bundle.nodes[node].graph;
                return;
            }
        }
    }
    std::size_t count = 0;
    for (const GraphId graph : around.bundle.graphs.ids()) {
        if (!around.bundle.graphs[graph].nodes.empty() && !around.bundle.is_yarn(graph)) {
            around.graph = ++count == 1 ? graph : none<GraphId>;
        }
    }
}

} // namespace

Surroundings::Surroundings(const Compilation& compiled, const Buffer& edited, std::uint32_t offset)
    : compilation(compiled), story(compiled.story), bundle(story.bundle), names(story.names), buffer(edited),
      cursor(static_cast<std::uint32_t>(std::min<std::size_t>(offset, edited.text.size()))),
      section(first_section_of(compiled.project, edited)) {
    const std::string_view text = buffer.text;
    while (cursor > 0 && cursor < text.size() && is_continuation_byte(text[cursor])) {
        --cursor;
    }
    const std::size_t begin = text.substr(0, cursor).find_last_of("\r\n") + 1;
    before = text.substr(begin, cursor - begin);
    after = text.substr(cursor, text.find_first_of("\r\n", cursor) - cursor);
    const std::string_view earlier = text.substr(0, begin);
    if (section == Section::Test) {
        look_around_test(*this, earlier);
    } else if (section == Section::YarnHeader) {
        find_heading(*this, earlier, [](std::string_view line) {
            return content_of(line).starts_with("---") || content_of(line).starts_with("===");
        });
        section = heading.starts_with("---") ? Section::YarnBody : Section::YarnHeader;
    } else if (section != Section::Nowhere) {
        graph = names.graph_of_file.contains(buffer.file) ? names.graph_of_file[buffer.file] : none<GraphId>;
        if (section == Section::Cutscene) {
            above = earlier;
        } else {
            look_around_dialogue(*this, earlier);
        }
    }
}

GraphId Surroundings::yarn_graph() const {
    return bundle.has_yarn() ? make_id<GraphId>(bundle.graphs.size() - 1) : none<GraphId>;
}

GraphId Surroundings::graph_named(std::string_view name) const {
    const InstanceId* instance = name.empty() ? nullptr : names.instances.find(name);
    return instance != nullptr ? bundle.instances[*instance].graph : none<GraphId>;
}

NodeId Surroundings::find_node(std::string_view link) const {
    const auto node_in = [&](GraphId owner, std::string_view name) {
        const NodeId* node = owner != none<GraphId> ? names.graphs[owner].nodes.find(name) : nullptr;
        return node != nullptr ? *node : none<NodeId>;
    };
    if (const std::size_t dot = link.find('.'); dot != std::string_view::npos) {
        return node_in(graph_named(link.substr(0, dot)), link.substr(dot + 1));
    }
    if (const NodeId own = node_in(graph, link); own != none<NodeId>) {
        return own;
    }
    if (const GraphId named = graph_named(link); named != none<GraphId> && !bundle.graphs[named].nodes.empty()) {
        return bundle.graphs[named].nodes.first;
    }
    NodeId found = node_in(yarn_graph(), link);
    for (const GraphId other : section == Section::Test ? names.graphs.ids() : IdRange<GraphId>()) {
        found = found != none<NodeId> ? found : node_in(other, link);
    }
    return found;
}

VariableId Surroundings::find_variable(std::string_view written) const {
    written.remove_prefix(written.starts_with('$') ? 1 : 0);
    const std::size_t dot = written.find('.');
    const GraphId owner = dot == std::string_view::npos ? graph : graph_named(written.substr(0, dot));
    const VariableId* found =
        owner != none<GraphId> ? names.graphs[owner].variables.find(written.substr(dot + 1)) : nullptr;
    found = found != nullptr ? found : names.variables.find(written);
    return found != nullptr ? *found : none<VariableId>;
}

Type Surroundings::type_spelt(std::string_view written) const {
    const auto next_word = [&] {
        written = trim(written);
        const std::string_view word = take_while(written, is_name_part);
        written.remove_prefix(word.size());
        return word;
    };
    const std::string_view first = next_word();
    const std::string_view second = next_word();
    if (first == "state" && second == "of") {
        const AnimatorId* animator = names.animators.find(next_word());
        return animator != nullptr ? Type{Kind::State, raw(*animator)} : Type{};
    }
    if (first == "set" && second == "of") {
        const Type* members = names.types.find(next_word());
        return members != nullptr && members->kind == Kind::Enum ? Type{Kind::Set, members->which} : Type{};
    }
    if (const Type* own = names.types.find(first)) {
        return *own;
    }
    for (const Kind kind : {Kind::Bool, Kind::Int, Kind::Float, Kind::String, Kind::Text, Kind::Vec2, Kind::Vec3,
                            Kind::Actor, Kind::Link}) {
        if (bundle.spell(Type{kind}) == (first == "new" || first == "old" ? second : first)) {
            return {kind};
        }
    }
    return {};
}

bool Surroundings::can_see(Span declared) const {
    return is_yarn() || section == Section::Test ||
           (declared.exists() && compilation.project.sources[declared.file].language == Language::Dialogue);
}

std::uint32_t Surroundings::compiled_line() const {
    if (!compilation.project.sources.contains(buffer.file)) {
        return 0;
    }
    const SourceFile& file = compilation.project.sources[buffer.file];
    // As a rule nothing above the line has changed, which is far quicker to see than where the change is.
    if (const std::string_view earlier = buffer.text.substr(0, cursor - before.size());
        file.text.starts_with(earlier)) {
        return static_cast<std::uint32_t>(earlier.size());
    }
    return file.line_at(Drift(file.text, buffer.text).to_compiled(cursor)).begin;
}

std::vector<std::string_view> split_list(std::string_view list) {
    std::vector<std::string_view> found;
    std::size_t begin = 0;
    int depth = 0;
    bool is_quoted = false;
    for (std::size_t at = 0; at < list.size() && depth >= 0; ++at) {
        const char c = list[at];
        at += c == '\\' ? 1 : 0;
        is_quoted = is_quoted != (c == '"');
        depth += is_quoted ? 0 : static_cast<int>(c == '(') - static_cast<int>(c == ')');
        if (depth < 0 || (c == ',' && depth == 0 && !is_quoted)) {
            if (const std::string_view part = trim(list.substr(begin, at - begin)); !part.empty()) {
                found.push_back(part);
            }
            begin = at + 1;
        }
    }
    return found;
}

std::string_view pop_last_line(std::string_view& text) {
    if (!text.empty() && is_line_end(text.back())) {
        text.remove_suffix(text.ends_with("\r\n") ? 2 : 1);
    }
    const auto begin = static_cast<std::size_t>(text.rend() - std::find_if(text.rbegin(), text.rend(), is_line_end));
    const std::string_view line = text.substr(begin);
    text = text.substr(0, begin);
    return line;
}

std::string_view pop_first_line(std::string_view& text) {
    const std::string_view line =
        text.substr(0, static_cast<std::size_t>(std::ranges::find_if(text, is_line_end) - text.begin()));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return line;
}

std::string_view indentation_of(std::string_view line) { return take_while(line, is_blank); }

std::string_view content_of(std::string_view line) {
    const std::string_view content = trim_start(line, is_gap);
    return content.starts_with("//") ? content.substr(0, 0) : content;
}

std::string_view name_in_header(std::string_view header) {
    return take_while(trim_start(header, [](char32_t c) { return c == '=' || is_gap(c); }), is_place_part);
}

} // namespace plotc::ide::typing
