#include "edit/pipeline_files.hpp"

#include "base/json_writer.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

/// JSON's strings are YAML's too.
std::string yaml_string(std::string_view text) { return JsonWriter().string(text).text(); }

/// pre-commit splits its `entry` by the same rules as sh.
std::string shell_word(std::string_view text) {
    std::string word;
    for (const char c : text) {
        word += c == '\'' ? "'\\''" : std::string(1, c);
    }
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-./:=@_";
    return text.find_first_not_of(plain) == std::string_view::npos ? word : "'" + word + "'";
}

/// `.git` is a file in a worktree or a submodule.
std::string repository_top(const FileSystem& files, const std::string& project) {
    for (std::string folder = project; folder != parent_path(folder); folder = parent_path(folder)) {
        if (files.kind_of(join_path(folder, ".git")) != FileKind::Missing) {
            return folder;
        }
    }
    return project;
}

class PipelineStager {
  public:
    PipelineStager(FileWriter& writer, const PipelineWishes& wishes)
        : writer_(writer), files_(writer.view()), wishes_(wishes), project_(files_.absolute_path(wishes.folder)),
          top_(repository_top(files_, project_)) {}

    StagedPipeline stage() {
        if (files_.kind_of(project_) != FileKind::Folder) {
            throw Failure(fmt::format("there is no folder {}, so nothing was written", wishes_.folder),
                          "name the folder of a project, or first make one with `plotc init` alone");
        }
        find_package();
        if (wishes_.wants_hook) {
            add(".pre-commit-config.yaml", "# Run `pre-commit install` once in each clone.\nrepos:\n", hook());
        }
        if (wishes_.ci == CiService::GitHub) {
            add(".github/workflows/plotc.yml",
                "name: plotc\non: [push, pull_request]\npermissions:\n  contents: read\njobs:\n", github_job());
        } else if (wishes_.ci == CiService::GitLab) {
            add(".gitlab-ci.yml", "", gitlab_job());
        }
        if (wishes_.ci && !is_package_at_hand_) {
            staged_.missing_package = files_.shown_path(join_path(top_, package_));
        }
        return staged_;
    }

  private:
    bool has_address() const {
        return wishes_.package.starts_with("https://") || wishes_.package.starts_with("http://");
    }

    /// A file outside the repository is copied in, since neither CI nor a teammate has this machine's disk.
    void find_package() {
        package_ = has_address() ? wishes_.package : "./tools/" + wishes_.package_name;
        if (!has_address() && !wishes_.package.empty()) {
            const std::string given = files_.stored_path(files_.absolute_path(wishes_.package));
            const std::optional<std::string> bytes = files_.read(given, max_file_bytes).bytes;
            if (file_extension(given) != ".tgz" || !bytes || !bytes->starts_with("\x1F\x8B")) {
                throw Failure(fmt::format("{} is not an npm package, so nothing was written", wishes_.package),
                              fmt::format("give the path or the address of {}", wishes_.package_name));
            }
            package_ =
                is_within(given, top_) ? "./" + relative_path(given, top_) : child_path("./tools", file_name(given));
            if (!is_within(given, top_)) {
                add(package_, *bytes, "");
            }
        }
        is_package_at_hand_ = has_address() || files_.kind_of(join_path(top_, package_)) == FileKind::File;
    }

    std::string check_command() const {
        const std::string project = relative_path(project_, top_);
        return "plotc check" + (project == "." ? "" : " " + shell_word("./" + project));
    }

    std::string through_npm() const {
        return fmt::format("npm exec --yes {} -- {}", shell_word("--package=" + package_), check_command());
    }

    /// pre-commit installs a package from an address by itself, but it cannot find one that is in the repository.
    std::string hook() const {
        const bool is_in_repository = is_package_at_hand_ && !has_address();
        return fmt::format(R"(  - repo: local
    hooks:
      - id: plotc-check
        name: plotc check
        entry: {}
        language: {}
{}        # Links cross files, so the whole project is checked, and its warnings are shown even if it passes.
        pass_filenames: false
        always_run: true
        verbose: true
)",
                           yaml_string(is_in_repository ? through_npm() : check_command()),
                           is_package_at_hand_ ? "node" : "system",
                           has_address() ? "        additional_dependencies: [" + yaml_string(package_) + "]\n" : "");
    }

    std::string github_job() const {
        // GitHub works these out before any shell sees the quotes around them.
        if (through_npm().find("${{") != std::string::npos) {
            throw Failure("GitHub would read the `${{` in this path as a command, so nothing was written",
                          "rename the folder or the package");
        }
        return fmt::format(R"(  plotc:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: {}
)",
                           yaml_string(through_npm() + " --format github"));
    }

    /// The first command is for whoever reads the log, and the second for the merge request.
    std::string gitlab_job() const {
        return fmt::format(R"(plotc:
  image: node:22
  script:
    - {}
    - {}
  artifacts:
    when: always
    reports:
      codequality: plotc.json
)",
                           yaml_string(through_npm() + " || true"),
                           yaml_string(through_npm() + " --format gitlab > plotc.json"));
    }

    void add(std::string_view name, const std::string& opening, const std::string& own_lines) {
        PipelineFile& file = staged_.files.emplace_back(PipelineFile{files_.shown_path(join_path(top_, name))});
        if (files_.kind_of(file.path) == FileKind::Missing) {
            writer_.add_rewrite(file.path, std::nullopt, opening + own_lines);
            return;
        }
        std::string present = files_.read(file.path, max_file_bytes).bytes.value_or("");
        if (own_lines.empty() && present != opening) {
            throw Failure(fmt::format("{} exists already and is another file, so nothing was written", file.path),
                          "delete it, or name it as the package");
        }
        std::erase(present, '\r'); // Git for Windows adds these.
        const bool has_them = present.find(own_lines) != std::string::npos;
        file.state = has_them ? PipelineFile::State::AsWanted : PipelineFile::State::InTheWay;
        file.lines_to_add = has_them ? "" : own_lines;
    }

    FileWriter& writer_;
    const FileSystem& files_;
    const PipelineWishes& wishes_;
    std::string project_;
    std::string top_;
    std::string package_; ///< An address, or a path from the top of the repository.
    bool is_package_at_hand_ = false;
    StagedPipeline staged_;
};

} // namespace

StagedPipeline stage_pipeline(FileWriter& writer, const PipelineWishes& wishes) {
    return PipelineStager(writer, wishes).stage();
}

} // namespace plotc
