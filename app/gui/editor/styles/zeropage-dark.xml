<?xml version="1.0" encoding="UTF-8"?>
<style-scheme id="zeropage-dark" name="Zero Page dark" parent-scheme="Adwaita-dark" version="1.0">
  <style name="text" foreground="#E4E3E0" background="#1E1E1E"/>
  <style name="line-numbers" foreground="#7E7D82" background="#1E1E1E"/>
  <style name="current-line" background="#2A2A2A"/>
  <style name="current-line-number" foreground="#E4E3E0" background="#2A2A2A"/>
  <style name="search-match" background="#rgba(245,194,17,0.3)"/>
  <style name="ca65:comment" foreground="#9A9996"/>
  <style name="ca65:instruction" foreground="#78AEED" bold="true"/>
  <style name="ca65:directive" foreground="#DC8ADD"/>
  <style name="ca65:number" foreground="#FFA348"/>
  <style name="ca65:string" foreground="#5BC8AF"/>
  <style name="ca65:register" foreground="#5BC8AF" bold="true"/>
  <style name="ca65:label" foreground="#E4E3E0" bold="true"/>
</style-scheme>
