@echo off
rem Double-click this to open GM Companion.
setlocal
title GM Companion
if not exist "%~dp0run.py" goto not_extracted

rem Each is tried, because Windows has a python.exe that only points to its shop.
set "PYTHON=py -3"
%PYTHON% -c "import sys" >nul 2>nul && goto start
set "PYTHON=python"
%PYTHON% -c "import sys" >nul 2>nul && goto start

echo GM Companion needs Python. Install it from the page that is opening, then start this again.
start "" "https://www.python.org/downloads/"
goto failed

:not_extracted
echo Extract the whole zip file first: right-click it, and choose Extract All.
goto failed

:start
%PYTHON% "%~dp0run.py" --offer-shortcut %* && exit /b 0

:failed
pause
exit /b 1
