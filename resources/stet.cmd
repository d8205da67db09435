@echo off
rem Stet.exe exits silently when an argument follows a URL, and does not wait at the prompt. As Node it does neither.
setlocal
for /f "tokens=2 delims=:." %%p in ('chcp') do set STET_CODE_PAGE=%%p
chcp 65001 >nul
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\Stet.exe" "%~dp0..\resources\app.asar\out\main\cli.js" %*
set STET_STATUS=%ERRORLEVEL%
chcp %STET_CODE_PAGE% >nul
exit /b %STET_STATUS%
