@echo off
rem A double-click opens the desk. With arguments, this is the printkit command.
rem A folder's name may hold brackets, so no line here is in a bracketed block.
setlocal DisableDelayedExpansion
set "PYTHON=%~dp0runtime\@PYTHON@"
if not exist "%PYTHON%" goto packed
if "%~1"=="" goto desk
"%PYTHON%" -I -B -X utf8 -m printkit %*
exit /b %errorlevel%

:desk
title printkit
echo printkit is opening in your browser. Leave this window open while you use it.
"%PYTHON%" -I -B -X utf8 -m printkit desk
if "%errorlevel%"=="0" exit /b 0
echo.
echo printkit has stopped. The lines above say why, and "Read me" says what to try.
pause
exit /b 1

:packed
echo printkit cannot start, because its "runtime" folder is not beside it.
echo Right-click the zip file, choose "Extract All", and open printkit in the new folder.
if "%~1"=="" pause
exit /b 1
