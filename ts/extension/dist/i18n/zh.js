module.exports = {
  "description": "让本项目与 gameabc 游戏保持同步",
  "build": "构建",
  "preview": "打开预览",
  "conflicts": "冲突…"
}
