module.exports = {
  "description": "Keeps this project up to date with its gameabc game",
  "build": "Build",
  "preview": "Open the preview",
  "conflicts": "Conflicts…"
}
