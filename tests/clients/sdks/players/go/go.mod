module player

go 1.19

require github.com/GIT_USER_ID/GIT_REPO_ID v0.0.0

// The generator's own name for a module that was given none.
replace github.com/GIT_USER_ID/GIT_REPO_ID => ../../sdks/go
