// The project file: versioned JSON, described in docs/project-file.md.
#pragma once

#include "core/project/project.h"

#include <filesystem>

namespace evofilter {

enum class Paths : std::uint8_t { Relative, Absolute };

/// Whether it ends in .evoproj, or in .json.
bool isProjectName(const std::filesystem::path& path);

/// Whether there is a project at `path`, of any version.
bool isProjectFile(const std::filesystem::path& path);

/// Where the project at `path` keeps its pasted images.
std::filesystem::path pastedFolderOf(const std::filesystem::path& path);

/// Checks every field, and reads no image. Relative paths start at `folder`.
Project parseProject(std::string_view text, const std::filesystem::path& folder);
std::string formatProject(const Project& project, const std::filesystem::path& folder, Paths paths);

Project loadProject(const std::filesystem::path& path);

/// Writes pasted images to a folder beside the file, and then replaces the file in one step.
void saveProject(const std::filesystem::path& path, Project project, Paths paths = Paths::Relative);

} // namespace evofilter
