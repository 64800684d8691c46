<?xml version="1.0" encoding="UTF-8"?>
<style-scheme id="zeropage-light" name="Zero Page light" parent-scheme="Adwaita" version="1.0">
  <style name="text" foreground="#2E2A36" background="#FFFFFF"/>
  <style name="line-numbers" foreground="#8B8A90" background="#FFFFFF"/>
  <style name="current-line" background="#F6F5F4"/>
  <style name="current-line-number" foreground="#2E2A36" background="#F6F5F4"/>
  <style name="search-match" background="#rgba(245,194,17,0.4)"/>
  <style name="ca65:comment" foreground="#6A6970"/>
  <style name="ca65:instruction" foreground="#1A5FB4" bold="true"/>
  <style name="ca65:directive" foreground="#813D9C"/>
  <style name="ca65:number" foreground="#B84100"/>
  <style name="ca65:string" foreground="#17746F"/>
  <style name="ca65:register" foreground="#17746F" bold="true"/>
  <style name="ca65:label" foreground="#2E2A36" bold="true"/>
</style-scheme>
